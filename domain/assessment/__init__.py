"""The one verdict on an athlete's day, and what is read from it: today's advice, reviews and replays."""
