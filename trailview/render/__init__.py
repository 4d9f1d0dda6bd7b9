"""Answers as styled lines. The commands print them and the explorer draws them."""
