"""The explorer. This is the only package that imports Textual."""
