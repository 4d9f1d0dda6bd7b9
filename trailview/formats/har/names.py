"""The names that the parts of this folder share."""

from __future__ import annotations

NAME = "har"
PAGE_KIND = "har.page"
FILE_IN_A_ZIP = "har.har"  # Playwright's, beside which each body is a file.
