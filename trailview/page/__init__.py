"""A DOM over time, what is visible in it, and its layout as text."""
