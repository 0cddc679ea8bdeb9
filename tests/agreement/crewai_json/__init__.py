"""CrewAI crews written in JSON: a crew file, and a file under `agents/` for each agent."""
