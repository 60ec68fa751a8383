"""Symptoms, signs in wellness, and the levels of concern. Nothing here is a diagnosis."""
