"""The findings in loop files."""
