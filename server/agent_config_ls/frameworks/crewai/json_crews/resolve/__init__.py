"""A crew with its tasks and its agent files, down to the values that CrewAI ends up with."""
