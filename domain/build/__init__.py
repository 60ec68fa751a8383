"""Building a plan for a race, and describing its workouts."""
