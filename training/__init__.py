"""Trains the weights: see docs/training.md."""
