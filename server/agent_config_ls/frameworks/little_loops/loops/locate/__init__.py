"""Finding a project's loops, its libraries and the built-in loops."""
