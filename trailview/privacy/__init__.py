"""Finding what is still inside a bundle, and writing a copy without it."""
