"""trailview's own reading of the facts: failures, traces, stories and differences."""
