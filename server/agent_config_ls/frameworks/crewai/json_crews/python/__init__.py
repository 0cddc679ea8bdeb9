"""What the project's Python defines for a JSON crew, and whether it loads one."""
