"""Runs scripts/print_answers.py in Pyodide."""

import runpy
import sys
from types import ModuleType

sys.modules["psutil"] = ModuleType("psutil")  # the signature's module imports it, and Pyodide has none
sys.argv[1:] = ["core"]
runpy.run_path("scripts/print_answers.py", run_name="__main__")
