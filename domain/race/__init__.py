"""This package plans race day: the pacing, the fuel, and the words of the card."""
