"""Every screen but the explorer itself."""
