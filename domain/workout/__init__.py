"""One planned workout, and how its title and its steps are read."""
