"""What counts as a finding: one file for each family, listed in `registry`. `api` says what a detector is."""
