"""A use case's result as terminal text, JSON, Markdown or a page."""
