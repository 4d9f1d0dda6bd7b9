"""Treating a bundle field by field, rather than by what its values look like."""
