"""Where the names in a config or a placeholder are looked up."""
