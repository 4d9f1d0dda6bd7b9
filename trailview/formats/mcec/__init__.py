"""MCEC evidence bundles."""
