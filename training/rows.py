"""The rows of training data, as rows.h lays them out."""

import numpy as np

SNAPSHOT = np.dtype(
    [
        *[("free", "u8"), ("penguins", "u8", 4), ("more", "u8", 2), ("leads", "i2", 4), ("hand", "u1", 4)],
        *[("players", "u1"), ("turn", "u1"), ("coalition", "u2")],
    ]
)
GAME_ROW = np.dtype([("position", SNAPSHOT), ("fish", "f4", 4), ("moves", "u1", 8), ("weights", "u1", 8)])
JUDGEMENT_ROW = np.dtype(
    [
        *[("players", "i2"), ("depth", "i2"), ("floes", "i1"), ("placements", "i1"), ("proof_doublings", "i2")],
        *[("doubt", "f4"), ("miss", "f4"), ("margins", "f4", 4), ("chances", "f4", 4), ("shares", "f4", 4)],
    ]
)
PROBE_ROW = np.dtype([("position", SNAPSHOT), ("beta", "f4"), ("game", "i4")])
SLIDE_ROW = np.dtype(
    [
        *[("probe", PROBE_ROW), ("nodes", "f4"), ("succeeds", "i1"), ("place", "u1")],
        *[("move", "u2"), ("features", "i2", 40)],
    ]
)
SIZE_ROW = np.dtype([("terms", "i4", 5), ("nodes", "f4")])
