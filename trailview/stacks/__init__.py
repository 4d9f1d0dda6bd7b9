"""Stack traces: their frames, which of them are the application's own, and their source."""
