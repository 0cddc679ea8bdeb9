"""What `Agent`, `Task` and `Crew` do with their values, whichever layout those come from."""
