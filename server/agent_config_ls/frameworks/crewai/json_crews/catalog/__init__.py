"""Facts about JSON crews: their keys, where they take Python references, and the tools that CrewAI ships."""
