"""Movie Maker's edition file, changed as a moderator might change it."""

import re

from data.movie_maker import default_edition_text

TEXT = default_edition_text()
RICH = TEXT.replace("750_000", "2_000_000")
PRICED_ODEON = TEXT.replace('name = "Odeon"', 'name = "Odeon", amount = 400_000')


def with_squares(count, text=TEXT):
    """The board cut short, or with its first squares after the box office come round again."""
    squares = re.findall(r"^    \{ kind.*\n", text, re.MULTILINE)
    again = [square for square in squares[1:] if "company" not in square]
    return text.replace("".join(squares), "".join([*squares, *again][:count]))
