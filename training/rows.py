"""The rows of training data, as rows.h lays them out."""

import numpy as np

SNAPSHOT = np.dtype([("free", "u8"), ("penguins", "u8", 4), ("more", "u8", 2), ("hand", "u1", 4), ("players", "i4")])
GAME_ROW = np.dtype([("position", SNAPSHOT), ("fish", "f4", 4), ("moves", "u1", (8, 2)), ("weights", "u1", 8)])
PROOF_ROW = np.dtype(
    [("position", SNAPSHOT), ("beta", "f4"), ("nodes", "f4"), ("game", "i2"), ("answer", "i2"), ("place", "i4")]
)
SLIDE_ROW = np.dtype([("inputs", "i2", 188), ("place", "i2"), ("answer", "i2"), ("nodes", "f4")])
