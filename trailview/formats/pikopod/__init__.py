"""pikopod incident bundles."""
