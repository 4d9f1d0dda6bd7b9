"""What the `names` extra adds: a model that recognises people and places in prose."""
