"""Searching a position: limits, levels, the solver, analysis and regions."""
