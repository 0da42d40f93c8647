// node python.mjs PYODIDE WHEEL SCRIPT [ARGUMENT...]: runs a script in Pyodide, with the wheel installed unless it is
// "-". The script sees this machine's files under /host, and starts in the current folder there.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const [folder, wheel, ...argv] = process.argv.slice(2);
const { loadPyodide } = await import(resolve(folder, "pyodide.mjs"));
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/wheel" } });
if (wheel !== "-") pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel", { extractDir: "/wheel" });
pyodide.mountNodeFS("/host", "/");
pyodide.FS.chdir(`/host${process.cwd()}`);
const code =
  "import importlib, runpy, sys; importlib.invalidate_caches(); sys.argv = argv; runpy.run_path(argv[0], run_name='__main__')";
try {
  pyodide.runPython(code, { globals: pyodide.toPy({ argv }) });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
