"""Where each kind of name in a crew is looked up, and what its files define and refer to."""
