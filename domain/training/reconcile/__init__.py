"""This package decides which recordings are one session, so that each physical effort is counted once."""
