"""Reads people's tables, in CSV, Markdown, HTML or XLSX. `read` is the way in."""
