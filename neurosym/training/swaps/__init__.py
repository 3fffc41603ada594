"""Each language's interchangeable names and nouns."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from neurosym.lang.registry import NAMES


@cache
def load_swaps(code: str) -> dict[str, Any]:
    path = Path(__file__).parent / f"{NAMES[code].lower()}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
