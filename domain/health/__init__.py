"""This package reads symptoms and signs in wellness, and grades the concern. Nothing here is a diagnosis."""
