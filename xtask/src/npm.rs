//! Builds the npm package: Rust to WebAssembly, its glue, and the TypeScript around it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::toolchain::{self, TARGET};
use crate::{NPM, wasm};

/// Each crate's library, and the name of its module in the package.
const MODULES: [(&str, &str); 2] = [("tilepath_js", "engine"), ("tilepath_js_maps", "maps")];

/// Optimising for size would make searches two to three times slower. These keep the speed, and stop
/// the compiler from copying code where the source doesn't ask for it.
const FLAGS: [&str; 9] = [
    "-Ctarget-feature=+simd128",
    "-Copt-level=2",
    "-Cno-vectorize-loops",
    "-Cllvm-args=-inline-threshold=10",
    "-Cllvm-args=-inlinehint-threshold=45",
    "-Cllvm-args=-unroll-threshold=80",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unroll-allow-partial=false",
    "-Cllvm-args=-unroll-allow-peeling=false",
];

/// The engine is held to a size when gzipped, so these keep similar functions apart and side by side.
const SHRINK: [&str; 5] = [
    "-Oz",
    "--low-memory-unused",
    "--one-caller-inline-max-function-size=0",
    "--reorder-functions-by-name",
    "--strip-producers",
];

/// Leaves the package in `target/npm`, both as a `.tgz` and unpacked.
pub fn build(shell: &Shell) -> Result<()> {
    let root = shell.current_dir();
    let (source, output) = (root.join("bindings/js"), root.join("target/npm"));
    let (glue, package) = (source.join("wasm"), output.join("package"));
    let libraries = compile(shell, &root)?;

    let _inside = shell.push_dir(&source);
    cmd!(shell, "{NPM} install --no-save --no-audit --no-fund --loglevel=error").run()?;
    shell.remove_path(&output)?;
    let wasm = shell.create_dir(package.join("wasm"))?;
    for (library, name) in MODULES {
        wasm::bind(&libraries.join(library).with_extension("wasm"), name, &glue)?;
        shell.copy_file(glue.join(format!("{name}.js")), &wasm)?;
        shell.copy_file(glue.join(format!("{name}_bg.wasm")), &wasm)?;
    }
    let engine = wasm.join("engine_bg.wasm");
    cmd!(shell, "{NPM} exec --no -- wasm-opt {SHRINK...} {engine} -o {engine}").run()?;
    let dist = package.join("dist");
    cmd!(shell, "{NPM} exec --no -- tsc --outDir {dist}").run()?;
    for file in [
        source.join("package.json"),
        source.join("README.md"),
        root.join("LICENSE-APACHE"),
        root.join("LICENSE-MIT"),
    ] {
        shell.copy_file(file, &package)?;
    }
    shell.copy_file(root.join("docs/javascript.md"), shell.create_dir(package.join("docs"))?)?;
    shell.change_dir(&package);
    cmd!(shell, "{NPM} pkg delete devDependencies scripts private").run()?;
    Ok(cmd!(shell, "{NPM} pack --silent --pack-destination {output}").run()?)
}

/// Compiles the crates, and returns the folder that holds their `.wasm` files.
fn compile(shell: &Shell, root: &Path) -> Result<PathBuf> {
    // A folder of its own, since the compiler may not be the one that builds the rest.
    let (rustc, target) = (toolchain::rustc(shell)?, root.join("target/wasm"));
    cmd!(shell, "cargo build -p tilepath-js -p tilepath-js-maps --profile wasm --target {TARGET} --target-dir {target}")
        .env("RUSTC", rustc)
        .env("RUSTFLAGS", FLAGS.join(" "))
        .run()?;
    Ok(target.join(TARGET).join("wasm"))
}
