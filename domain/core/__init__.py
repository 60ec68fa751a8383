"""What every other part speaks in: days, units, wording, and the shape of a finding."""
