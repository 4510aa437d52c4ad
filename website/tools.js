/** `node tools.js PYODIDE FOLDER STEP ARGUMENT...` runs a step of inside/tools.py, which finds FOLDER at /work. */

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, folder, ...step] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: home, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", folder);
pyodide.pyimport("sys").argv.extend(step);
pyodide.runPython(readFileSync(new URL("inside/tools.py", import.meta.url), "utf8"));
