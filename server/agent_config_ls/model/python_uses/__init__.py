"""Every place in a project's Python that uses a function, a class, a method or a module-level variable.

A rename must change them all. So a place that may or may not be a use raises `Unavailable`.
"""
