"""The checks of `ll-loop validate` that are about good practice, and not about a loop's structure.

Each looks for the same signs as validation, however rough those are, so that we warn only where it does.
A top-level `*_ok` key turns most of them off.
"""
