"""Every decision, as pure functions over frozen values. Its folders are layers, which docs/architecture.md lists."""
