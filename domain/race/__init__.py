"""This package plans race day: the prediction, the pacing, the fuel, and the words of the card."""
