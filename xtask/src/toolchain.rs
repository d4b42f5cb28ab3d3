//! Finds or installs a Rust that compiles to WebAssembly.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// A release for which conda-forge has the target.
const CONDA_RUST: &str = "1.96.0";

/// A `rustc` that has the target: the user's own if rustup can add it there, or else conda-forge's.
pub fn rustc(shell: &Shell) -> Result<PathBuf> {
    let (own, prefix) = (Path::new("rustc"), shell.current_dir().join("target/wasm-rust"));
    let spare = prefix.join("bin/rustc");
    if let Some(ready) = [own, &spare].into_iter().find(|rustc| has_target(shell, rustc)) {
        return Ok(ready.to_owned());
    }
    if cmd!(shell, "rustup target add {TARGET}").run().is_ok() && has_target(shell, own) {
        return Ok(own.to_owned());
    }
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let packages = ["rust".to_owned(), format!("rust-std-{host}"), format!("rust-std-{TARGET}")]
        .map(|package| format!("{package}={CONDA_RUST}"));
    cmd!(shell, "micromamba create --yes --quiet --no-deps -c conda-forge -p {prefix} {packages...}")
        .run()
        .with_context(|| format!("neither rustup nor micromamba could install Rust's target {TARGET}"))?;
    Ok(spare)
}

fn has_target(shell: &Shell, rustc: &Path) -> bool {
    let folder = cmd!(shell, "{rustc} --print target-libdir --target {TARGET}").read();
    folder.is_ok_and(|folder| Path::new(&folder).is_dir())
}
