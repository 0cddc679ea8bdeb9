"""How the effective configs differ from those of a git revision."""
