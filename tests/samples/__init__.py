"""Made-up input files, and reference cases with their expected results."""
