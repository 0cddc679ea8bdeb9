"""Merging a project's config files and defaults into effective values."""
