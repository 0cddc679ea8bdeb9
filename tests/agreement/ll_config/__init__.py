"""little-loops configs: `ll-config.json`, the front matter of `ll.local.md`, and placeholders in commands."""
