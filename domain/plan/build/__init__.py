"""This package builds a plan for a race, and describes and dates its workouts."""
