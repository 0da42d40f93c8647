"""Explaining moves: what they do to the ice, what they cost, and puzzles made of them."""

from fishcore._explain.composing import puzzle
from fishcore._explain.explaining import Explanation, why
from fishcore._explain.puzzles import Attempt, Puzzle
from fishcore._util.pickling import publish

__all__ = ["Attempt", "Explanation", "Puzzle", "puzzle", "why"]

publish("fishcore", Attempt, Explanation, Puzzle, puzzle, why)
