"""The rules that a plan is held to, whether it is in a file or on the calendar. `catalogue` lists them."""
