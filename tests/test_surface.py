"""docs/api.md is a snapshot of the public names, signatures and flags, so none of them changes unnoticed."""

import runpy
from pathlib import Path

import fishcore

SCRIPT = runpy.run_path(str(Path(__file__).parent.parent / "scripts" / "write_api.py"))


def test_the_reference_is_up_to_date():
    assert SCRIPT["PAGE"].read_text(encoding="utf-8").splitlines() == SCRIPT["page"]().splitlines(), (
        "Run `python scripts/write_api.py`. If a name or a flag went or changed, give the upgrade step in CHANGELOG.md."
    )


def test_every_public_module_is_in_the_reference():
    root = Path(fishcore.__file__).parent
    paths = [file.relative_to(root.parent).with_suffix("").parts for file in root.rglob("*.py")]
    names = [".".join(part for part in parts if part != "__init__") for parts in paths]
    assert sorted(name for name in names if "._" not in name) == SCRIPT["MODULES"]
