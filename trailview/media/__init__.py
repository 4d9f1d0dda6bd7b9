"""What the `media` extra adds: the text in pictures, and the frames of video."""
