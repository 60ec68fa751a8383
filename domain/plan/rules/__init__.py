"""A plan is held to these rules, whether it is in a file or on the calendar. `catalogue` lists them.

A rule is a function from a plan to its breaches, and its name is the code of its findings.
"""
