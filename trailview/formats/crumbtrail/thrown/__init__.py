"""An error in its own words, however it was thrown, wrapped, serialised or logged."""
