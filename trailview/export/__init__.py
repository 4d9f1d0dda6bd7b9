"""Every JSON shape and document: what is written for other programs and for tickets."""
