"""A proposal would change the athlete's own workouts, so it waits for their consent."""
