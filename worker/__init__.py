"""The cycle, the daemon and the commands."""
