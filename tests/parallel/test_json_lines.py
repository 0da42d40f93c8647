import itertools
import sys
from contextlib import closing

import pytest

from fishcore._parallel.json_lines import JsonLines


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.jsonl.gz"])
def test_ctrl_c_at_any_step_of_a_write_repeats_no_row(tmp_path, name):
    def interrupt(*_):
        if next(steps) == last:
            raise KeyboardInterrupt  # which also ends the profiling

    for last in itertools.count():
        path, steps = tmp_path / f"{last}-{name}", itertools.count()
        try:
            with closing(JsonLines(path, "batch")) as file:
                sys.setprofile(interrupt)
                file.add_line(b"row\n")
                sys.setprofile(None)
            break
        except KeyboardInterrupt:
            with closing(JsonLines(path, "batch")) as file:
                assert list(file.lines()) in ([], [b"row\n"]), last
    assert last > 10
