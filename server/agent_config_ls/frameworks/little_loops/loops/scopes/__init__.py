"""Where each kind of name in a loop is looked up."""
