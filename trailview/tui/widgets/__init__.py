"""Small widgets that know nothing of bundles."""
