def has_text(output):
    """Passes any answer that is not empty."""
    return bool(output.raw.strip()), output.raw
