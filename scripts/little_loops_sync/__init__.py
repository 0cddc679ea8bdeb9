"""The parts of `sync_little_loops.py`."""
