"""Movie Maker's edition, portraits and odds."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from data.editions import parse
from engine.movie_maker import Edition
from engine.movie_maker.odds import Odds

_HERE = Path(__file__).parent
ODDS_FILE = _HERE / "odds.json"  # which scripts/fit_odds.py writes


def read_edition(text: str) -> Edition:
    return parse(Edition, text)


@cache
def default_edition() -> Edition:
    return read_edition(default_edition_text())


def default_edition_text() -> str:
    return (_HERE / "edition.toml").read_text(encoding="utf-8")


def portrait(card: str) -> Path | None:
    path = _HERE / "portraits" / f"{card}.png"
    return path if path.is_file() else None


@cache
def fitted_odds(model: Literal["weights", "worth_alone"] = "weights") -> Odds:
    """The model of the chances of winning, or the baseline that it is measured against."""
    fitted = json.loads(ODDS_FILE.read_bytes())
    return Odds(fitted[model], fitted["fitted_to"])
