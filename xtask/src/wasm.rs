//! Turns a compiled library into a small module with its JavaScript glue.

use std::path::Path;

use anyhow::Result;
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind};
use wasm_bindgen_cli_support::Bindgen;

/// The functions of `core` that begin a panic.
const PANICS: [&str; 6] = [
    "panicking::",
    "slice::index::slice_index_fail",
    "str::slice_error_fail",
    "option::unwrap_failed",
    "option::expect_failed",
    "result::unwrap_failed",
];

/// Writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` into a folder.
pub fn bind(library: &Path, name: &str, folder: &Path) -> Result<()> {
    let mut output = Bindgen::new()
        .input_path(library)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        // `wasm-opt` sorts the engine's functions by their names, and then drops those.
        .remove_name_section(name != "engine")
        .out_name(name)
        .generate_output()?;
    trap_at_panics(output.wasm_mut());
    let segments: Vec<_> = output.wasm().data.iter().map(walrus::Data::id).collect();
    segments.into_iter().for_each(|id| blank_locations(output.wasm_mut().data.get_mut(id)));
    output.emit(folder)
}

/// A panic formats a message that has nowhere to go, and then traps. Trapping at once lets `wasm-opt` drop
/// the message and its arguments at every check, and keeps the checks.
fn trap_at_panics(module: &mut walrus::Module) {
    for function in module.funcs.iter_mut() {
        // The crate's name may have a hash after it.
        if let Some((origin, path)) = function.name.as_deref().and_then(|name| name.split_once("::"))
            && origin.split('[').next() == Some("core")
            && PANICS.iter().any(|panic| path.starts_with(panic))
            && let walrus::FunctionKind::Local(local) = &mut function.kind
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Each check also has its place in the source, which nothing reads any more: the address and the length
/// of a file's name, a line and a column. Zeros compress to nothing, and tell nothing of this machine.
fn blank_locations(segment: &mut walrus::Data) {
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = segment.kind else { return };
    let bytes = &mut segment.value;
    let mut blanks = Vec::new();
    for (place, record) in bytes.windows(16).enumerate().step_by(4) {
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| record[at + byte])) as usize;
        let Some(start) = word(0).checked_sub(base as usize) else { continue };
        let name = start..start + word(4) + 1;
        let is_source = |name: &[u8]| name.strip_suffix(b".rs\0").is_some_and(|stem| !stem.contains(&0));
        if bytes.get(name.clone()).is_some_and(is_source) {
            blanks.extend([name, place..place + record.len()]);
        }
    }
    blanks.into_iter().for_each(|range| bytes[range].fill(0));
}
