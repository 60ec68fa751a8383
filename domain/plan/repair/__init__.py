"""How a plan that breaks a rule is mended with the smallest change."""
