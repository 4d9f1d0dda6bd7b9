"""The page over time, from the DOM snapshots that Playwright takes around each call."""
