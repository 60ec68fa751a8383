"""This package mends a plan that breaks a rule, with as small a change as it can find."""
