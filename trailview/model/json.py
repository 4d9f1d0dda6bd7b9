"""The types of parsed JSON."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

Json = Any
JsonPath = tuple[str | int, ...]
EMPTY: Mapping[Any, Any] = MappingProxyType({})
