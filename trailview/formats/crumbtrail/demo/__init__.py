"""An invented session: someone books a ferry crossing, and the payment fails."""

from trailview.formats.crumbtrail.demo.visit import generate, record

__all__ = ["generate", "record"]
