"""Runs the manual's examples: each page's blocks in order, in one namespace, in an empty folder.

A `board` block is a position as users type it, and becomes `position`.
"""

import doctest
import re
import sys
import types
from pathlib import Path

import pytest

import fishcore

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(board|python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_examples(page, namespace):
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "board":
            namespace["position"] = fishcore.Position.parse(block[2])
            continue
        if block[1] == "python":
            exec(compile("\n" * line + block[2], page, "exec"), namespace)
            continue
        session = doctest.DocTestParser().get_doctest(block[2], {}, page.name, str(page), line)
        session.globs = namespace
        complaints = []
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        runner.run(session, out=complaints.append, clear_globs=False)
        assert not complaints, "".join(complaints)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    script = types.ModuleType("__main__")  # as for a reader, so that what a page defines can be pickled
    monkeypatch.setitem(sys.modules, "__main__", script)
    monkeypatch.chdir(tmp_path)
    run_examples(page, vars(script))


def test_a_wrong_example_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```python\nfish = 1\n```\n\n```pycon\n>>> fish\n2\n```\n")
    with pytest.raises(AssertionError, match="line 6"):
        run_examples(page, {})


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_map_of_the_core_names_only_files_that_exist():
    core = ROOT / "src/cpp"
    folders = "|".join(folder.name for folder in core.iterdir() if folder.is_dir())
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    names = re.findall(rf"`((?:{folders})/[\w.]+)`", text)
    assert "solve/bounds.h" in names
    assert [name for name in names if not ((core / name).exists() or (core / f"{name}.h").exists())] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
