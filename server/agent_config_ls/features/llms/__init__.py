"""Findings, completion and hover for the models that a config names."""
