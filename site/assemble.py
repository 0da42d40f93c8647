"""assemble.py PYODIDE WHEEL FOLDER: makes the folder anew, with the served page's files and the engine."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
SEA = "#0a2f46"
LOADED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]  # by worker.js, which shows the progress
HEAD = """  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'; form-action 'none'">
  <link rel="manifest" href="{up}manifest.json">
  <link rel="apple-touch-icon" href="{up}icon-192.png">
  <link rel="stylesheet" href="{up}static/loading.css">
  <title>"""


def write_pages(pyodide: Path, wheel: Path, folder: Path) -> None:
    """They come from the wheel itself, so one that does not load goes no further."""
    pages = subprocess.check_output(["node", HERE / "python.mjs", pyodide, wheel, f"/host{HERE.resolve()}/pages.py"])
    for name, text in json.loads(pages).items():
        if name.endswith(".html"):
            text = text.replace("  <title>", HEAD.format(up="../" * name.count("/")), 1)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    for name in "link.js", "loading.css":
        shutil.copy(HERE / name, folder / "static")


def write_engine(pyodide: Path, wheel: Path, engine: Path) -> None:
    engine.mkdir()
    for file in HERE / "worker.js", HERE / "NOTICE.txt", wheel, *(pyodide / name for name in [*LOADED, "pyodide.asm.js"]):
        shutil.copyfile(file, engine / file.name)
    shutil.copy(pyodide / "pyodide.mjs", engine / "pyodide.js")  # not every host knows the type of .mjs
    sizes = {name: (engine / name).stat().st_size for name in [wheel.name, *LOADED]}
    (engine / "sizes.json").write_text(json.dumps(sizes))


def write_home_screen(folder: Path) -> None:
    icons = [{"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in (192, 512)]
    for icon in icons:
        width = icon["sizes"].partition("x")[0]
        draw = ["resvg", "--quiet", "--skip-system-fonts", "--width", width, "--background", SEA]
        subprocess.run([*draw, folder / "icon.svg", folder / icon["src"]], check=True)
    manifest = {"name": "fishcore", "start_url": ".", "display": "standalone", "icons": icons}
    (folder / "manifest.json").write_text(json.dumps(manifest | {"theme_color": SEA, "background_color": SEA}))


def write_offline(folder: Path) -> None:
    """A browser looks for a new site by whether this one file has changed."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    version = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]
    paths = [f"./{file.relative_to(folder).as_posix().removesuffix('index.html')}" for file in files]
    head = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(paths)};\n\n"
    (folder / "offline.js").write_text(head + (HERE / "offline.js").read_text("utf-8"), "utf-8")


if __name__ == "__main__":
    pyodide, wheel, folder = map(Path, sys.argv[1:])
    shutil.rmtree(folder, ignore_errors=True)
    write_pages(pyodide, wheel, folder)
    write_engine(pyodide, wheel, folder / "engine")
    write_home_screen(folder)
    write_offline(folder)
    print(f"The site has {sum(file.stat().st_size for file in folder.rglob('*') if file.is_file()) / 1e6:.1f} MB")
