"""The findings for a crew, a file to a subject."""
