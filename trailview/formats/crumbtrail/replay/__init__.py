"""A session's page replay: its chunks, their records, and the stretches that they make."""
