"""Completion, graphs, inlay hints and the edits that follow a moved file."""
