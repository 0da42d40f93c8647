"""`fishcore.bench`: timing the solver, and what a run shows."""

from fishcore._benchmark.measuring import bench
from fishcore._benchmark.run import Benchmark
from fishcore._util.pickling import publish

__all__ = ["Benchmark", "bench"]

publish("fishcore", Benchmark, bench)
