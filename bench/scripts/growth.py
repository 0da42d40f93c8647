"""growth.py RUN PICTURE: plots a run of frontier.py, time against free floes, and prints the growth for each floe."""

import json
import sys
from pathlib import Path
from statistics import geometric_mean

import matplotlib.pyplot as plt
import numpy as np

rows = [row for row in map(json.loads, Path(sys.argv[1]).read_text().splitlines()) if row["exact"]]
sizes = sorted({row["size"] for row in rows})
means = [geometric_mean(row["seconds"] for row in rows if row["size"] == size) for size in sizes]
growth = np.exp(np.polyfit(sizes, np.log(means), 1)[0])
for size, mean in zip(sizes, means, strict=True):
    print(f"{size} floes: {mean:.4f} s, at worst {max(row['seconds'] for row in rows if row['size'] == size):.3f} s")
print(f"{growth:.2f} times as long for each floe")

plt.rcParams["svg.fonttype"] = "none"
figure, axes = plt.subplots(figsize=(6, 3.6), layout="constrained")
axes.scatter([row["size"] for row in rows], [row["seconds"] for row in rows], s=14, alpha=0.5, label="a position")
axes.plot(sizes, means, "o-", color="black", label=f"geometric mean: × {growth:.1f} a floe")
axes.set(yscale="log", xticks=sizes, xlabel="free floes", ylabel="seconds to prove, on one thread")
axes.legend()
figure.savefig(sys.argv[2], metadata={"Date": None})
