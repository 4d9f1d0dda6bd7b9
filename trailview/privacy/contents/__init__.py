"""How each sort of file is cut into the pieces of text that are scanned."""
