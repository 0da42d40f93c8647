"""Pictures of positions, solutions and regions."""
