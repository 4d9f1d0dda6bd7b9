"""Running the detectors, and the search for known values, over text that is already decoded."""
