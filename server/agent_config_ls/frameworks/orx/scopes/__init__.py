"""Where each kind of name in a spec is looked up."""
