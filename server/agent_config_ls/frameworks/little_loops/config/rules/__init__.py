"""The findings in config files and commands."""
