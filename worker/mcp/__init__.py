"""The tools that `stridewatch mcp` offers to an athlete's own assistant. A tool's docstring is what the model reads."""
