"""The dated log of what was seen, said and decided."""
