/**
 * `node snapshot.js FOLDER` starts the Python in FOLDER as a worker does, and imports the package. It writes the memory
 * to FOLDER/snapshot, and the files that it no longer needs to FOLDER/imported.json.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { startPython, takeSnapshot } from "../src/gridlens/web/static/js/runtime/python.js";

const folder = process.argv[2];
const read = (/** @type {string} */ name) => readFileSync(`${folder}/${name}`);
/** @type {string[]} */
const names = JSON.parse(read("names.json").toString());
const files = Object.fromEntries(names.map((name) => [name, new Uint8Array(read(name))]));
const modules = { "python.wasm": new WebAssembly.Module(read("python.wasm")) };
const pyodide = await startPython(pathToFileURL(`${folder}/`), { files, modules });
const imported = pyodide.runPython(`
import json, sys
from website.inside.jobs import preload
preload()
json.dumps([getattr(module, "__file__", None) for module in sys.modules.values()])
`);
writeFileSync(`${folder}/imported.json`, imported);
writeFileSync(`${folder}/snapshot`, takeSnapshot(pyodide));
