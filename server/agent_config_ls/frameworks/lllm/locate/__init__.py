"""Finding the packages of a project, and which of them load a file."""
