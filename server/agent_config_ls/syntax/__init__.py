"""Text to trees with spans. Knows no framework and reads no file."""
