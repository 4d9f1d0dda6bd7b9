"""An invented test of an invented shop, as Playwright Test would trace it."""
