"""Turning values into safe, readable text."""
