//! Builds the npm package: Rust to WebAssembly, its glue, and the TypeScript around it.

use std::path::Path;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::NPM;
use crate::toolchain::{self, TARGET};

/// Each crate's library, and the name of its module in the package.
const MODULES: [(&str, &str); 2] = [("tilepath_js", "engine"), ("tilepath_js_maps", "maps")];

/// Leaves the package in `target/npm`, both as a `.tgz` and unpacked.
pub fn build(shell: &Shell) -> Result<()> {
    let root = shell.current_dir();
    let (source, output) = (root.join("bindings/js"), root.join("target/npm"));
    let (glue, package) = (source.join("wasm"), output.join("package"));
    let libraries = compile(shell, &root)?;

    let _inside = shell.push_dir(&source);
    cmd!(shell, "{NPM} install --no-save --no-audit --no-fund").run()?;
    shell.remove_path(&output)?;
    for (library, name) in MODULES {
        let library = libraries.join(library).with_extension("wasm");
        Bindgen::new()
            .input_path(library)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .out_name(name)
            .generate(&glue)?;
        let wasm = shell.create_dir(package.join("wasm"))?;
        shell.copy_file(glue.join(format!("{name}.js")), &wasm)?;
        shell.copy_file(glue.join(format!("{name}_bg.wasm")), &wasm)?;
    }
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
    shell.change_dir(&package);
    cmd!(shell, "{NPM} pkg delete devDependencies scripts private").run()?;
    Ok(cmd!(shell, "{NPM} pack --silent --pack-destination {output}").run()?)
}

/// Compiles the crates, and returns the folder that holds their `.wasm` files.
fn compile(shell: &Shell, root: &Path) -> Result<std::path::PathBuf> {
    // A folder of its own, since the compiler may not be the one that builds the rest.
    let (rustc, target) = (toolchain::rustc(shell)?, root.join("target/wasm"));
    cmd!(shell, "cargo build -p tilepath-js -p tilepath-js-maps --profile wasm --target {TARGET} --target-dir {target}")
        .env("RUSTC", rustc)
        .env("RUSTFLAGS", "-Ctarget-feature=+simd128")
        .run()?;
    Ok(target.join(TARGET).join("wasm"))
}
