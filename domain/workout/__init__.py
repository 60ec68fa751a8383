"""This package reads one planned workout from its title, its steps and its fields."""
