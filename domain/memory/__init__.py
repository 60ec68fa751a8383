"""The memory is a dated log of what was seen, said and decided."""
