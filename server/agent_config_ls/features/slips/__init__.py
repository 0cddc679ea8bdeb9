"""Text that parses, and does not say what it looks like: a pasted character, a `#`, a space too few or too many."""
