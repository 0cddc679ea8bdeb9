"""Where each kind of name is looked up, and the symbols and references of a file."""
