"""What the pages show. The markup is in templates/app/."""
