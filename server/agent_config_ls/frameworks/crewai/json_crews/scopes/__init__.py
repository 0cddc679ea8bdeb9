"""Where the names in a JSON crew are looked up, and what hovers say of them."""
