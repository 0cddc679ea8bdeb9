"""CrewAI crews made with `@CrewBase`, under three releases."""
