"""Runs code in an interpreter of its own, for what could crash or needs a fresh import."""

import os
import subprocess
import sys
import textwrap

PATIENCE = 120  # seconds; only a hang takes this long


def run_python(code, *arguments, **environment):
    return subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code), *arguments],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env=os.environ | environment,
    )


def output_of(code, *arguments, **environment):
    done = run_python(code, *arguments, **environment)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()
