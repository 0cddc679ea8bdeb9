"""What we know of language models: their names, limits, prices and options, and how a config names one."""
