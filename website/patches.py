"""The libraries' JavaScript, changed so that it takes its WebAssembly from us and never makes code from a string."""

import re
from collections import Counter

from website.workshop import BuildError

_EXPORTS_THAT_WE_USE = {
    "_Py_Version",
    "__PyRuntime",
    "__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET",
    "_calloc",
    "_free",
    "_sbrk",
}
# Embind writes a function for each binding, which the content security policy forbids. These do the same in a loop.
_INVOKER = """
var invokerFn = function (...values) {
  var destructors = needsDestructorStack ? [] : null, types = argTypes.slice(2);
  if (isClassMethodFunc) { values.unshift(this); types.unshift(instType); }
  var wired = types.map((type, at) => type.toWireType(destructors, values[at]));
  var result = cppInvokerFunc(cppTargetFunc, ...wired);
  if (destructors) runDestructors(destructors);
  else types.forEach((type, at) => type.destructorFunction?.(wired[at]));
  if (returns) return retType.fromWireType(result);
};"""
_CALLER = """
var invokerFunction = (handle, methodName, destructorsRef, address) => {
  var values = argFromPtr.map((read, at) => read(address + at * GenericWireTypeSize));
  var target = kind === 3 ? (value) => value : Emval.toValue(handle);
  var result = kind === 1 ? target[getStringOrSymbol(methodName)](...values)
    : kind === 2 ? new target(...values) : target(...values);
  if (!retType.isVoid) return emval_returnValue(toReturnWire, destructorsRef, result);
};"""


def split_opencv(script: bytes) -> tuple[bytes, bytes]:
    """A module that exports the factory, and the WebAssembly that the script held as a string."""
    before, literal, after = _cut(script.decode(), "return binaryDecode('", "')}function getBinarySync")
    escapes = {"n": "\n", "r": "\r"}
    binary = re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), literal).encode("latin-1")
    code = _cut(f"{before}}}function getBinarySync{after}", "var cv=(()=>{", ';if(typeof exports==="object"')[1]
    code = _replace(code, "var closureArgs=[humanName", "invokerFactory(...closureArgs);", _INVOKER)
    code = _replace(code, "argCount--;var captures=", "(...Object.values(captures));", _CALLER)
    return f"export default (()=>{{{code};".encode(), binary


def onnxruntime(script: bytes) -> bytes:
    # A shared memory reserves its maximum at once, and iOS refuses 4 GB.
    return _replace(script.decode(), "initial:256,maximum:", "65536", "initial:256,maximum:16384").encode()


def pyodide(script: bytes) -> bytes:
    """It would fetch its WebAssembly and its standard library by itself, uncompressed."""
    code = _replace(script.decode(), "function he(e){let t=", "j(e);", "function he(e){let t=new Uint8Array;")
    ours = "instantiateWasm:(i,r)=>(K().then(x=>{Object.assign(i.env,x);e.instantiateWasm(i,r)}),{})"
    code = _replace(code, "instantiateWasm:Ie(", "e.indexURL)", ours)
    return _replace(code, "//# sourceMappingURL", ".map", "").encode()


def python(script: bytes) -> bytes:
    """Over a third of it names C functions that no JavaScript calls."""
    code = script.decode()
    uses = Counter(re.findall(r"[\w$]+", code))
    export = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["\w+"\](?:\.value>>>0)?;')
    # Each is declared, assigned and exported. Any further mention is a use.
    idle = {name for name in export.findall(code) if uses[name] == 3} - _EXPORTS_THAT_WE_USE
    code = export.sub(lambda match: "" if match[1] in idle else match[0], code)
    return re.sub(r",(\w+)(?=,)", lambda match: "" if match[1] in idle else match[0], code).encode()


def zstddec(script: bytes) -> bytes:
    """It would fetch a data: address, and copy what it has unpacked."""
    ours = "init = WebAssembly.instantiate(Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0))"
    code = _replace(script.decode(), 'if (typeof fetch !== "undefined")', 'Buffer.from(wasm, "base64")', ours)
    view = "return heap.subarray(uncompressedPtr, uncompressedPtr + actualSize);"
    return _replace(code, "const dec = heap.slice(", "return dec;", view).encode()


def _replace(code: str, start: str, end: str, new: str) -> str:
    before, _, after = _cut(code, start, end)
    return before + new + after


def _cut(code: str, start: str, end: str) -> tuple[str, str, str]:
    """What comes before `start`, between it and the next `end`, and after that."""
    before, _, rest = code.partition(start)
    between, found, after = rest.partition(end)
    if not found or start in after:
        raise BuildError(
            f"A library no longer has one {start!r} before {end!r}. Fit website/patches.py to its version."
        )
    return before, between, after
