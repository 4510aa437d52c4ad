/**
 * Starts Pyodide: in a worker from the snapshot of its memory, and in the builder from bytecode to take that snapshot.
 * A snapshot holds addresses of functions and of NumPy's data, so both must link the same things in the same order.
 */

/** @typedef {{ files: Record<string, Uint8Array>, modules: Record<string, WebAssembly.Module> }} Bundle */
/** @typedef {any} Pyodide Its typings come with the library, which only the builder downloads. */

const PAGE_BYTES = 65536;
// The environment is copied into memory before NumPy is placed there, so it may not vary with the browser's language.
const ENVIRONMENT = {
  LANG: "C.UTF-8",
  PYTHONPATH: "/lib/python3.14",
  PYTHONHASHSEED: "0",
  PYTHONOPTIMIZE: "2",
  PYTHONNODEBUGRANGES: "1",
  PYTHONDONTWRITEBYTECODE: "1",
};

/** @param {URL} scripts The folder that holds Pyodide's scripts. */
export const importPython = (scripts) =>
  Promise.all(["pyodide.js", "python.js"].map((name) => import(new URL(name, scripts).href)));

/**
 * @param {URL} scripts
 * @param {Bundle} bundle
 * @returns {Promise<Pyodide>}
 */
export async function startPython(scripts, { files, modules }) {
  const [{ loadPyodide }, { default: create }] = await importPython(scripts);
  const { snapshot, ...others } = files;
  let trampoline = 0;

  /** @this {any} */
  function link() {
    // Python keeps the address of a quick way to call C, where the engine has one. Its slot is taken either way.
    trampoline = this.HEAPU32[trampolineIndex(this)];
    if (!trampoline) this.wasmTable.grow(1);
    for (const path of Object.keys(files).filter((name) => name.endsWith(".so"))) {
      this.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
    }
  }

  const pyodide = await withModule(modules["python.wasm"], (instantiateWasm) =>
    loadPyodide({
      instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
        instantiateWasm(imports, (/** @type {WebAssembly.Instance} */ { exports }, /** @type {unknown} */ module) =>
          done({ exports: withAliasesMerged(exports) }, module),
        ),
      async createPyodideModule(/** @type {object} */ settings) {
        const python = await create(Object.assign(settings, { onRuntimeInitialized: link }));
        if (snapshot) restorePages(python, snapshot.subarray(headOf(snapshot).length));
        return python;
      },
      fsInit: (/** @type {any} */ system) => writeFiles(system, others),
      indexURL: scripts.href,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      env: { ...ENVIRONMENT },
      convertNullToNone: true,
      _sysExecutable: "/python",
      _loadSnapshot: snapshot && headOf(snapshot),
      _makeSnapshot: !snapshot,
    }),
  );
  pyodide._module.HEAPU32[trampolineIndex(pyodide._module)] = trampoline;
  return pyodide;
}

/**
 * Nearly half of the memory is blank. Those pages are left out, so that no worker has to unpack or hold them.
 * @param {Pyodide} pyodide
 * @returns {Uint8Array[]} Pyodide's head, the count of pages, a byte for each that is 1 if it is used, and those that are.
 */
export function takeSnapshot(pyodide) {
  const python = pyodide._module;
  python.HEAPU32[trampolineIndex(python)] = 0;
  // What was freed still lies in memory, and would be downloaded. So every gap is taken, cleared and given back.
  const end = python._sbrk(0);
  const taken = [];
  for (let size = 1 << 20; size >= 8; size = Math.floor(size * 0.8)) {
    let address = python._calloc(size, 1);
    for (; address + size < end; address = python._calloc(size, 1)) taken.push(address);
    python._free(address);
  }
  for (const address of taken) python._free(address);
  const head = headOf(pyodide.makeMemorySnapshot());
  const pages = Array.from({ length: python.HEAPU8.length / PAGE_BYTES }, (_, at) => pageOf(python.HEAPU8, at));
  const used = Uint8Array.from(pages, (page) => Number(page.some(Boolean)));
  return [head, new Uint8Array(Uint32Array.of(pages.length).buffer), used, ...pages.filter((_, at) => used[at])];
}

/**
 * @param {any} python
 * @param {Uint8Array} saved What follows a snapshot's head.
 */
function restorePages(python, saved) {
  const count = wordAt(saved, 0);
  const [used, pages] = [saved.subarray(4, 4 + count), saved.subarray(4 + count)];
  // Above the heap's end, nothing has been written yet.
  const written = python._sbrk(0);
  if (count * PAGE_BYTES > python.HEAPU8.length) python.growMemory(count * PAGE_BYTES);
  for (let at = 0, next = 0; at < count; at++) {
    const page = pageOf(python.HEAPU8, at);
    if (used[at]) page.set(pageOf(pages, next++));
    else if (page.byteOffset < written && !isBlank(page)) page.fill(0);
  }
}

/** @type {(bytes: Uint8Array, at: number) => number} */
const wordAt = (bytes, at) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
/** @type {(snapshot: Uint8Array) => Uint8Array} */
const headOf = (snapshot) => snapshot.subarray(0, wordAt(snapshot, 4));
/** @type {(memory: Uint8Array, at: number) => Uint8Array} */
const pageOf = (memory, at) => memory.subarray(at * PAGE_BYTES, (at + 1) * PAGE_BYTES);

/** @param {Uint8Array} page */
function isBlank({ buffer, byteOffset }) {
  const words = new Int32Array(buffer, byteOffset, PAGE_BYTES / 4);
  for (let at = 0; at < words.length; at++) if (words[at]) return false;
  return true;
}

/**
 * WebKit makes an object for each name that one function is exported by. Each would get an address of its own, and
 * move all later ones from where the snapshot has them. A function's `name` is its index in the module.
 * @param {WebAssembly.Exports} exports
 */
function withAliasesMerged(exports) {
  const table = /** @type {WebAssembly.Table} */ (exports.__indirect_function_table);
  const byIndex = new Map(Array.from({ length: table.length }, (_, at) => [table.get(at)?.name, table.get(at)]));
  const merged = (/** @type {WebAssembly.ExportValue} */ value) => {
    if (typeof value !== "function" || !/^\d+$/.test(value.name)) return value;
    if (!byIndex.has(value.name)) byIndex.set(value.name, value);
    return byIndex.get(value.name);
  };
  return Object.fromEntries(Object.entries(exports).map(([name, value]) => [name, merged(value)]));
}

/** @param {any} python */
const trampolineIndex = (python) =>
  (python.__PyRuntime + python.HEAPU32[python.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;

/**
 * @param {any} system Emscripten's file system.
 * @param {Record<string, Uint8Array>} files
 */
export function writeFiles(system, files) {
  for (const [path, data] of Object.entries(files)) {
    system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    system.writeFile(path, data);
  }
}

/**
 * Starts an Emscripten program from a module that is compiled already. Left to itself, it would wait for ever if that fails.
 * @template T
 * @param {WebAssembly.Module} module
 * @param {(instantiateWasm: (imports: WebAssembly.Imports, done: Function) => void) => Promise<T>} start
 * @returns {Promise<T>}
 */
export function withModule(module, start) {
  return new Promise((resolve, reject) => {
    start((imports, done) => {
      WebAssembly.instantiate(module, imports)
        .then((instance) => done(instance, module))
        .catch(reject);
    }).then(resolve, reject);
  });
}
