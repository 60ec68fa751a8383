"""Forecasts from Open-Meteo, and the sun's times, which are computed."""
