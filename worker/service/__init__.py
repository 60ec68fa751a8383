"""The front ends that stay running: the daemon of one machine, and the workers of a fleet."""
