"""Many bundles: those under a folder or in an archive."""
