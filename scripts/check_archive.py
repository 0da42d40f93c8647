"""check_archive.py ARCHIVE: fails unless an sdist or a wheel holds what it should, by git's list, and nothing else."""

import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
MODULE = re.compile(r"fishcore/(_core_\w+|envs/_vector_\w+|familie/_native)\.[\w-]+\.so")


def tracked(folder: str) -> set[str]:
    return set(subprocess.check_output(["git", "ls-files", folder], cwd=ROOT, text=True).splitlines())


def sdist_files(path: Path) -> tuple[set[str], set[str]]:
    """Those it has, and those it should have."""
    with tarfile.open(path) as archive:
        found = {member.name.partition("/")[2] for member in archive if not member.isdir()}
    return found, {name for name in tracked(".") if not name.startswith((".ci/", ".github/"))} | {"PKG-INFO"}


def wheel_files(path: Path) -> tuple[set[str], set[str]]:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
    found = {name for name in names if ".dist-info/" not in name and not MODULE.fullmatch(name)}
    return found, {name.removeprefix("src/") for name in tracked("src/fishcore")}


def main(path: Path) -> None:
    found, wanted = wheel_files(path) if path.suffix == ".whl" else sdist_files(path)
    faults = [f"{path.name} lacks {name}" for name in sorted(wanted - found)]
    faults += [f"{path.name} holds {name}, which git does not track" for name in sorted(found - wanted)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{path.name} holds the {len(found)} source files that it should")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
