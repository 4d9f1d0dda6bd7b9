"""A terminal explorer for bug-evidence bundles.

The names in `__all__` are the whole public API. Every other module and name is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from trailview.api import Audit, Bundle, Failure, Finding, Page, Step, Summary, Unchecked, open_bundle
    from trailview.errors import TrailviewError
    from trailview.model.events import Event
    from trailview.model.overview import Candidate, Marker

__version__ = "0.2.0"
__all__ = [
    "Audit",
    "Bundle",
    "Candidate",
    "Event",
    "Failure",
    "Finding",
    "Marker",
    "Page",
    "Step",
    "Summary",
    "TrailviewError",
    "Unchecked",
    "__version__",
    "open_bundle",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line pays only for what it needs.
    if name not in __all__:
        raise AttributeError(f"module 'trailview' has no attribute {name!r}")
    return getattr(import_module("trailview.api"), name)
