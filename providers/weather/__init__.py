"""This package fetches forecasts from Open-Meteo, and computes the sun's times."""
