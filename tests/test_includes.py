"""The core's includes point one way."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

CORE = Path(__file__).parent.parent / "src/cpp"
FILES = [*CORE.glob("*/*.h"), *CORE.glob("*/*.cpp")]

# A folder may include from itself, from these and platform.h. A part's module.cpp may also include the bindings.
LAYERS = {
    "board": "",
    "runtime": "board",
    "endgame": "board runtime",
    "nn": "board runtime",
    "solve": "board runtime endgame nn",
    "play": "board runtime endgame nn solve",
    "engine": "board runtime endgame nn solve play",
    "long_proof": "board runtime endgame nn solve play engine",
    "bindings": "board runtime engine long_proof",
    "envs": "board",
    "familie": "board",
}


def includes(file):
    return re.findall(r'#include "(.+/.+)"', file.read_text(encoding="utf-8"))


def test_includes_follow_the_layers_and_only_bindings_know_python():
    assert {file.parent.name for file in FILES} == set(LAYERS)
    for file in FILES:
        folder = file.parent.name
        used = {path.split("/")[0] for path in includes(file)}
        if folder == "bindings" or file.name == "module.cpp":
            used -= {"bindings"}
        else:
            assert not re.search(r"#include <(pybind11/|Python\.h)", file.read_text(encoding="utf-8")), file
        assert used <= {folder, *LAYERS[folder].split()}, file


def test_only_platform_h_knows_the_compiler():
    special = r"__attribute__|__builtin_|__declspec|__asm|\basm\b|__int128|_Pragma|_MSC_VER|__GNUC__|__clang__|_WIN32"
    assert [file for file in FILES if re.search(special, file.read_text(encoding="utf-8"))] == []


def test_nothing_is_included_or_aliased_in_vain():
    """clang-tidy checks this only in the file that it is given, and the build joins several into one."""
    for file in CORE.glob("*/*.cpp"):
        text = file.read_text(encoding="utf-8")
        assert len(named := re.findall("#include (.+)", text)) == len(set(named)), file
        for name in re.findall(r"^\s*(?:using [\w:]+::|namespace (?=\w+ =))(\w+)", text, re.MULTILINE):
            assert len(re.findall(rf"\b{name}\b", text)) > 1, (file, name)


def test_no_circle_of_includes_joins_two_parts():
    """A header and its source file count as one part."""
    uses = {}
    for file in FILES:
        part = f"{file.parent.name}/{file.stem}"
        uses.setdefault(part, set()).update({path.rpartition(".")[0] for path in includes(file)} - {part})
    order = list(TopologicalSorter(uses).static_order())  # raises CycleError
    assert order.index("board/state") < order.index("engine/engine")
