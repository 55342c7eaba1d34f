//! wasm-bindgen's generator, without the web server and HTTP client that make its own command line slow to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [target, input, folder, name] = args.as_slice() else {
        bail!("Usage: jev-cu-bindgen web|bundler|test INPUT.wasm FOLDER NAME");
    };
    let mut bindgen = Bindgen::new();
    match target.as_str() {
        "web" => bindgen.web(true)?.omit_default_module_path(false).remove_name_section(true),
        "bundler" => bindgen.bundler(true)?,
        "test" => bindgen.nodejs_module(true)?.debug(true).emit_start(false),
        _ => bail!("There is no target {target}. Use web, bundler or test."),
    };
    bindgen.input_path(input).out_name(name).generate(folder)
}
