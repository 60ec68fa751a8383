"""The training plan: reading its workouts, and the rules that it is held to."""
