"""These checks need the athlete's own history or calendar. Each gives findings."""
