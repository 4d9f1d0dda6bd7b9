"""One open bundle: what the commands, the explorer and the Python API call."""
