"""The findings for JSON crews."""
