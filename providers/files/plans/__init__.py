"""Handles plan files as people keep them. `read` is the way in, and `writing` the way out."""
