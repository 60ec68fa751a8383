"""The athletes of a coach or a club: who they are, when each is due, and who needs attention."""
