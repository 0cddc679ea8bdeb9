"""What a project's Python defines and does, read without running it."""
