"""Findings in the text of pictures and video, and painting over them."""
