"""The library of workouts that plans are built from."""
