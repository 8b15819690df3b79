"""Cities, countries and states from GeoNames, as `scripts/cities.py` lists them."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import TypedDict

_FOLDER = Path(__file__).parent


class Regions(TypedDict):
    countries: dict[str, list[str]]  # by ISO's two letters: the name, and ISO's three
    us_states: dict[str, str]


@cache
def city_index() -> bytes:
    """A line for each city, largest first, with tabs between its fields.

    They are its name, country, division, zone and population, and its search keys between bars.
    """
    return gzip.decompress((_FOLDER / "cities.tsv.gz").read_bytes())


def regions() -> Regions:
    listed: Regions = json.loads((_FOLDER / "regions.json").read_bytes())
    return listed
