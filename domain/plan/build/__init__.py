"""How a plan is built for a race, and how its workouts are described and dated."""
