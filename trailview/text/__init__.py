"""Plain strings: made inert, worded, matched, and read or written as exact JSON."""
