"""Starter programmes: one ladder engine, with each programme as data."""
