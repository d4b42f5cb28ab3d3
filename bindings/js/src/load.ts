interface NodeGlobals {
  process: { getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource } };
}

/** What wasm-bindgen's start-up takes for a `.wasm` file: its bytes under Node, and in a browser its address. */
export function located(file: URL): { module_or_path: URL | BufferSource } {
  if (file.protocol !== "file:" || !("process" in globalThis)) return { module_or_path: file };
  // Not an import, which bundlers would try to resolve.
  const fs = (globalThis as unknown as NodeGlobals).process.getBuiltinModule("node:fs");
  return { module_or_path: fs.readFileSync(file) };
}
