//! Bundles an npm package from a build script, so that no bundle is committed and `cargo install` needs only Node.
//!
//! The work is done on a copy in `OUT_DIR`. A build script must not write to its sources, and outside the
//! repository npm cannot find the root package, whose `prepare` script would start cargo again.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

const LOCK: &str = "package-lock.json";
const SOURCES: [&str; 5] = [".npmrc", "package.json", LOCK, "bundle.mjs", "src"];

/// Runs the package's `bundle.mjs` with `OUT_DIR` as the current folder. `package` is relative to the calling crate.
pub fn bundle(package: &str) -> ExitCode {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    match copy_and_bundle(Path::new(package), &out) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{package} could not be bundled: {error}");
            ExitCode::FAILURE
        }
    }
}

fn copy_and_bundle(package: &Path, out: &Path) -> io::Result<()> {
    if out.join("src").exists() {
        fs::remove_dir_all(out.join("src"))?;
    }
    for name in SOURCES {
        println!("cargo::rerun-if-changed={}", package.join(name).display());
        copy(&package.join(name), &out.join(name))?;
    }
    let (lock, installed) = (fs::read(out.join(LOCK))?, out.join("node_modules/.installed-from"));
    if !fs::read(&installed).is_ok_and(|earlier| earlier == lock) {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        // Under `npm install -g` or `npm pack --dry-run`, the outer npm's flags come down in the environment.
        let flags = ["--ignore-scripts", "--no-global", "--no-dry-run", "--prefer-offline", "--no-audit", "--no-fund"];
        run(Command::new(npm).args(["ci", "--prefix", "."]).args(flags).current_dir(out))?;
        fs::write(installed, lock)?;
    }
    run(Command::new("node").arg("bundle.mjs").current_dir(out))
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

fn run(command: &mut Command) -> io::Result<()> {
    let program = command.get_program().display().to_string();
    // Cargo reads a build script's standard output as instructions.
    match command.stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("{program} failed ({status}). Its output is above."))),
        Err(error) => Err(io::Error::other(format!(
            "{program} cannot be run ({error}). Building jev-cu needs Node.js 20 or later, with npm, on PATH."
        ))),
    }
}
