"""Facts about CrewAI: its words, what changed between releases, and the keys of each."""
