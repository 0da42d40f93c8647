"""The compiled core, in the fastest build that this processor runs. Its types are in _core.pyi."""

import os
from importlib import import_module

from fishcore import _core_baseline

CPU_PATHS = tuple(_core_baseline.cpu_paths())
CPU_PATH = os.environ.get("FISHCORE_CPU") or CPU_PATHS[-1]
if CPU_PATH not in CPU_PATHS:
    raise ImportError(f"FISHCORE_CPU is {CPU_PATH!r}, but this machine runs only: {', '.join(CPU_PATHS)}")

_build = import_module(f"fishcore._core_{CPU_PATH}")
_build.load_networks()  # now, so that it takes nothing from the time of a first, short search
globals().update({name: item for name, item in vars(_build).items() if not name.startswith("_")})
