"""The findings for a spec, a file to a subject."""
