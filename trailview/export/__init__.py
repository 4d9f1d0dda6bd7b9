"""Documents for other tools and for tickets."""
