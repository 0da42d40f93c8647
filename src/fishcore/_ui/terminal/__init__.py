"""The game behind `fishcore play`."""
