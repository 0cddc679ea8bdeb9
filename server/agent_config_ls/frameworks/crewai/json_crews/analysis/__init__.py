"""The analyses of a crew file, of an agent file and of `pyproject.toml`."""
