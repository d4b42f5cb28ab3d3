//! The build tasks that need more than cargo. Run them with `cargo xtask`.

mod npm;
mod toolchain;
mod wasm;

use std::path::Path;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "usage:
  cargo xtask npm                   build the npm package into target/npm
  cargo xtask npm-bench [OPTIONS]   build it, and time it beside its peers
  cargo xtask playground            build the playground, and serve it on loopback
  cargo xtask playground --build    only build it, into playground/dist";

/// On Windows npm is a batch file, which has to be named in full.
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["npm"] => npm::build(&shell),
        ["npm-bench", ref options @ ..] => bench(&shell, options),
        ["playground", "--build"] => build_playground(&shell),
        ["playground"] => build_playground(&shell).and_then(|()| serve_playground(&shell)),
        _ => bail!(USAGE),
    }
}

fn bench(shell: &Shell, options: &[&str]) -> Result<()> {
    npm::build(shell)?;
    let _inside = shell.push_dir("bindings/js/bench");
    cmd!(shell, "{NPM} ci --silent").run()?;
    Ok(cmd!(shell, "node main.js {options...}").run()?)
}

fn build_playground(shell: &Shell) -> Result<()> {
    npm::build(shell)?;
    let _inside = shell.push_dir("playground");
    cmd!(shell, "{NPM} ci --no-audit --no-fund").run()?;
    Ok(cmd!(shell, "{NPM} run build").run()?)
}

fn serve_playground(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("playground");
    Ok(cmd!(shell, "{NPM} exec --no -- vite preview --host 127.0.0.1").run()?)
}
