"""What the organiser does to whole teams."""
