"""assemble.py PYODIDE WHEEL FOLDER: makes the folder anew, with the served page's files and the engine."""

import hashlib
import json
import marshal
import shutil
import subprocess
import sys
import zlib
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE = Path(__file__).parent
SEA = "#0a2f46"
HEAD = """  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">
  <link rel="manifest" href="{up}manifest.json">
  <link rel="apple-touch-icon" href="{up}icon-192.png">
  <link rel="stylesheet" href="{up}static/loading.css">
  <title>"""


def write_pages(pages: dict[str, str], folder: Path) -> None:
    for name, text in pages.items():
        if name.endswith(".html"):
            text = text.replace("  <title>", HEAD.format(up="../" * name.count("/")), 1)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    for name in "link.js", "loading.css":
        shutil.copy(HERE / name, folder / "static")


def write_engine(pyodide: Path, wheel: Path, sources: list[str], engine: Path) -> None:
    engine.mkdir()
    loaded = [wheel, pyodide / "pyodide-lock.json"]
    for file in *loaded, pyodide / "pyodide.asm.js", HERE / "worker.js", HERE / "NOTICE.txt":
        shutil.copyfile(file, engine / file.name)
    shutil.copy(pyodide / "pyodide.mjs", engine / "pyodide.js")  # not every host knows the type of .mjs
    # Nor does every host compress, and some would unpack a file called .gz.
    (engine / "pyodide.asm.wasm.zlib").write_bytes(zlib.compress((pyodide / "pyodide.asm.wasm").read_bytes(), 9))

    # Compiling these modules would take most of every start. The wheel itself stays as it is, for JupyterLite.
    with ZipFile(pyodide / "python_stdlib.zip") as given, ZipFile(engine / "python_stdlib.zip", "w") as library:
        for name in given.namelist():
            if any(source.endswith(f".zip/{name}") for source in sources):
                library.writestr(ZipInfo(f"{name}c"), compiled(given.read(name), name), ZIP_DEFLATED, 9)
            else:
                library.writestr(ZipInfo(name), given.read(name), ZIP_DEFLATED, 9)
    with ZipFile(wheel) as given, ZipFile(engine / "compiled.zip", "w") as caches:
        for name in given.namelist():
            if f"/wheel/{name}" in sources:
                caches.writestr(ZipInfo(cache_from_source(name)), compiled(given.read(name), name), ZIP_DEFLATED, 9)

    # worker.js loads these, and shows how far it is.
    names = [*(file.name for file in loaded), "pyodide.asm.wasm.zlib", "python_stdlib.zip", "compiled.zip"]
    (engine / "sizes.json").write_text(json.dumps({name: (engine / name).stat().st_size for name in names}))


def compiled(source: bytes, name: str) -> bytes:
    """A .pyc file that is not checked against its source (PEP 552). This Python has the version of Pyodide's."""
    code = compile(source, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + source_hash(source) + marshal.dumps(code)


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
    # The pages come from the wheel itself, so one that does not load goes no further.
    found = json.loads(subprocess.check_output(["node", HERE / "python.mjs", pyodide, wheel, "site/pages.py"]))
    write_pages(found["pages"], folder)
    write_engine(pyodide, wheel, found["sources"], folder / "engine")
    write_home_screen(folder)
    write_offline(folder)
    print(f"The site has {sum(file.stat().st_size for file in folder.rglob('*') if file.is_file()) / 1e6:.1f} MB")
