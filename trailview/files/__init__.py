"""Read-only access to folders, archives and standard input, and atomic output."""
