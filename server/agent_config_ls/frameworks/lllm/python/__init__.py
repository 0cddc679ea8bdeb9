"""What a project's Python defines and does, read from its source and never run."""
