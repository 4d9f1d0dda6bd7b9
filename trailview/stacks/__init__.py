"""Stack traces: their frames, and which of them are the application's own."""
