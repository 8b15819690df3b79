"""Bring the catalogues up to date with the code, or begin a language's, and say what is left."""

import argparse
import sys

from data.languages import Translated, languages
from scripts.translations import catalogues
from scripts.translations.templates import source, templates

_MOST_SHOWN = 20


def main() -> int:
    parser = argparse.ArgumentParser("python -m scripts.translations", description=__doc__)
    parser.add_argument("codes", nargs="*", help="such as `it`; by default every language there is")
    codes = parser.parse_args().codes or [*languages()][1:]
    wanted, problems = templates(), list(source().mistakes)
    for language in map(Translated, codes):
        catalogues.write(language, wanted, catalogues.entries(language))
        problems += catalogues.problems(language, wanted)
    print(*problems[:_MOST_SHOWN], f"Left to do: {len(problems)}", sep="\n")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
