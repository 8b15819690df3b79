"""Every phrase of Backlot, sorted into a domain for each game and one for the rest."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from babel.messages.catalog import Catalog

from scripts.translations import commands, editions, zones
from scripts.translations.source import Found, Source

SHARED = "backlot"
DOMAINS = (SHARED, "casting", "lca", "movie_maker", "railway_1825")
LONGEST = "At most {} characters."


@cache
def source() -> Source:
    return Source()


def templates() -> dict[str, Catalog]:
    """A phrase that two domains use is in the shared one alone, so it is translated once."""
    uses = defaultdict(list)
    for found in (*source().found, *commands.phrases(), *editions.phrases(), *zones.phrases()):
        uses[found.context, found.message].append(found)
    catalogues = {domain: Catalog(domain=domain, project="Backlot") for domain in DOMAINS}
    for (context, message), found in uses.items():
        domain, *others = {_domain(one.path) for one in found}
        plural = next((one.plural for one in found if one.plural), None)
        added = catalogues[SHARED if others else domain].add(
            (message, plural) if plural else message,
            context=context or None,
            locations=[(one.path, None) for one in found],
            auto_comments=_notes(found),
        )
        added.flags.clear()  # Babel takes "10% of" for a format of Python's
    return catalogues


def _domain(path: str) -> str:
    return next((part for part in path.split("/") if part in DOMAINS), SHARED)


def _notes(uses: Iterable[Found]) -> list[str]:
    limits = sorted(one.longest for one in uses if one.longest)
    return [*(one.note for one in uses if one.note), *map(LONGEST.format, limits[:1])]
