"""A cycle remembers goals, results, decisions and patterns of its own accord."""
