"""What the features ask of a JSON crew beyond names and findings."""
