"""Fuzzy search over search rows and whole events."""
