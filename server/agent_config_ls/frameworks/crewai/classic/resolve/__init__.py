"""A crew as CrewAI puts it together from its class, its YAML and its kickoffs."""
