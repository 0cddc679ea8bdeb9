"""The everyday causes of syntax errors, which parsers report as something else, and the edits that remove them."""
