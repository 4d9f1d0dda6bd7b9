"""The event index, and windows, filters and views over it."""
