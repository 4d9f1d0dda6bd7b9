"""As much of CSS as decides what is visible, and what stands beside what."""
