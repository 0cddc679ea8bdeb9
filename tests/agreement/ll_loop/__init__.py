"""little-loops loop YAML."""
