"""What a cycle remembers of its own accord: goals, results, decisions and patterns."""
