/**
 * `node snapshot.js FOLDER` starts the Python in FOLDER as a worker does, and imports the package. It writes the memory
 * to FOLDER/snapshot, and the paths of the modules that it doesn't hold to FOLDER/unimported.json.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { startPython, takeSnapshot } from "../src/gridlens/web/static/js/runtime/python.js";

const folder = process.argv[2];
const read = (/** @type {string} */ name) => new Uint8Array(readFileSync(`${folder}/${name}`));
/** @type {{ present: string[], paths: Record<string, string> }} */
const { present, paths } = JSON.parse(readFileSync(`${folder}/plan.json`, "utf8"));
const pyodide = await startPython(pathToFileURL(`${folder}/`), {
  files: Object.fromEntries(present.map((name) => [name, read(name)])),
  modules: { "python.wasm": new WebAssembly.Module(read("python.wasm")) },
});
const unimported = pyodide.runPython(`
import json
from website.inside.jobs import preload
json.dumps(preload(${JSON.stringify(paths)}))
`);
writeFileSync(`${folder}/unimported.json`, unimported);
writeFileSync(`${folder}/snapshot`, Buffer.concat(takeSnapshot(pyodide)));
