"""Race day: prediction, pacing, fuel and the course."""
