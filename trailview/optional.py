"""The optional extras, and what to say where one is not installed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import NamedTuple

from trailview.errors import TrailviewError


class MissingExtraError(TrailviewError):
    """Something was asked for that only an extra can do."""


class Extra(NamedTuple):
    name: str  # As in pyproject.toml.
    modules: tuple[str, ...]

    @property
    def is_installed(self) -> bool:
        """Nothing is imported to find out, since that takes seconds."""
        return all(find_spec(module) is not None for module in self.modules)

    @property
    def advice(self) -> str:
        return f"in trailview's clone, run: pip install '.[{self.name}]'"

    def require(self, what: str) -> None:
        """`what` is the option or the feature, such as `--ocr`."""
        if not self.is_installed:
            raise MissingExtraError(f"{what} needs an extra; {self.advice}")

    @contextmanager
    def importing(self, what: str) -> Iterator[None]:
        """Around the imports of the extra's modules, which can be there and still fail to load."""
        self.require(what)
        try:
            yield
        except (ImportError, OSError) as error:
            raise MissingExtraError(f"the {self.name} extra does not load ({error}); {self.advice}") from None


MEDIA = Extra("media", ("rapidocr", "onnxruntime", "av"))
NAMES = Extra("names", ("transformers", "torch", "huggingface_hub"))
