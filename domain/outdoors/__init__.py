"""What races, hikes and commutes share: places, courses, weather and water."""
