"""What the history shows of the runner: how each run was run, and how fast they can race."""
