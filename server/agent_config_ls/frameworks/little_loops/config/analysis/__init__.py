"""The Analysis of each kind of config file."""
