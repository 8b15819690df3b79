"""1825's map, tiles, companies, trains and numbers."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from engine.railway_1825 import Edition


@cache
def default_edition() -> Edition:
    tables: dict[str, Any] = {}
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        tables |= tomllib.loads(path.read_text(encoding="utf-8"))
    return Edition.model_validate(tables)
