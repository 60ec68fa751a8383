"""This package holds what every other part uses: days, units, wording, and the shape of a finding."""
