"""Running the mutants takes minutes, so this only checks that each still finds its place."""

import pytest
from mutants import MUTANTS, ROOT


@pytest.mark.parametrize("file", MUTANTS)
def test_each_mutant_changes_one_place(file):
    text = (ROOT / "src/cpp" / file).read_text()
    assert [name for name, (sound, _) in MUTANTS[file].items() if text.count(sound) != 1] == []
