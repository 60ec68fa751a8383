"""Holds every release to two promises: programs written against it keep working, and what it stored opens whole."""
