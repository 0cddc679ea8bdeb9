"""The analyses of a crew's files."""
