"""Reads people's tables, in CSV, Markdown or XLSX. `read` is the way in."""
