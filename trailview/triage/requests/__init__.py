"""The table of requests: finding them, folding polls, and sorting."""
