def recognise(f, p):
    return None
