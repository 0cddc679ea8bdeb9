"""Helpers for the tests, whose files cannot import each other."""
