"""A language server for the config files of AI-agent frameworks."""

__version__ = "0.1.0"
