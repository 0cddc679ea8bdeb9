"""Reading the wheels of CrewAI, for `sync_crewai.py`."""
