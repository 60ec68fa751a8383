"""Changes to the athlete's own workouts, which wait for their consent."""
