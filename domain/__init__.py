"""Every decision, as pure functions over frozen values."""
