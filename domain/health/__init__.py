"""Whether training is the right advice today. Nothing here is a diagnosis."""
