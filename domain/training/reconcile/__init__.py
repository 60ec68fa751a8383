"""Which recordings are one session, so that each physical effort is counted once."""
