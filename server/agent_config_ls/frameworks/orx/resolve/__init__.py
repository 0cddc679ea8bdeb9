"""What the composer makes of a spec: which agents it builds, with which model and tools."""
