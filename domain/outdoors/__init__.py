"""Races, hikes and commutes share what is here: places, courses, weather and water."""
