"""Starter programmes share one ladder engine, and each programme is data."""
