"""The game itself: cells, moves, scores, positions, deals and their notation."""
