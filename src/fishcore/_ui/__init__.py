"""Playing and analysing in a terminal or a browser."""
