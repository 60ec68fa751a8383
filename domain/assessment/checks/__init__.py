"""The checks that need this athlete's own history or calendar. Each gives findings."""
