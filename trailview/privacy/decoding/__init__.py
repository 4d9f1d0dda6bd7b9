"""Seeing through the layers that a value can be wrapped in: escapes, base64, compression and JSON."""
