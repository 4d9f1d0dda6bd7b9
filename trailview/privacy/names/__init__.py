"""The people and places that a model recognises, as findings."""
