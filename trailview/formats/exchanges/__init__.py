"""HTTP exchanges in the form of HAR entries, for the formats that hold them."""
