"""Crumbtrail sessions."""
