"""Merging a loop with its parents, flow and fragments, and reading the result."""
