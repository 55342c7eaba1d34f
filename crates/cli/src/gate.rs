//! `jev-cu gate`: lets people try their policy on labels.

use std::io::{BufRead, BufReader, Read};

use jev_cu_core::gate::{Policy, classify};
use serde::Deserialize;
use serde_json::json;

use crate::{
    options::Allowances,
    output::{Exit, Failure, print_json},
};

const LINE_BYTES: u64 = 1024 * 1024;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    allowances: Allowances,
}

#[derive(Deserialize)]
struct Control {
    role: Option<String>,
    label: String,
    context: Option<String>,
}

pub fn main(args: &Args) -> Exit {
    let mut policy = Policy::default();
    args.allowances.apply(&mut policy)?;
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(std::io::stdin());
    let mut input = BufReader::new(decoded);
    for number in 1.. {
        let bad_line = |cause: &dyn std::fmt::Display| {
            Failure::error(format!(
                r#"Line {number}: {cause}. Each line is like {{"role": "button", "label": "Send", "context": ""}}."#
            ))
        };
        let mut line = String::new();
        match (&mut input).take(LINE_BYTES).read_line(&mut line).map_err(|error| bad_line(&error))? as u64 {
            0 => break,
            LINE_BYTES => return Err(bad_line(&"it is past the limit of 1 MB")),
            _ if line.trim().is_empty() => continue,
            _ => {}
        }
        let Control { role, label, context } = serde_json::from_str(&line).map_err(|error| bad_line(&error))?;
        let class =
            classify(&policy, role.as_deref().unwrap_or("button"), &label, context.as_deref().unwrap_or_default());
        print_json(&json!({ "class": class }));
    }
    Ok(0)
}
