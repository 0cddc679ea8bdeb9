"""The constants of the little-loops release, and the schema of its config."""
