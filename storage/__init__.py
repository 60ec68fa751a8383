"""What survives a cycle: tables, migrations and locks."""
