//! `jev-cu model pull`.

use std::path::PathBuf;

use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use jev_cu_native::model::{self, Source};

use crate::output::{self, Exit, Failure};

#[derive(Subcommand)]
pub enum Command {
    /// Download the model (480 MB), or check and mend the copy that is here
    Pull {
        /// Copy it from this folder instead
        #[arg(long, value_name = "FOLDER")]
        from: Option<PathBuf>,
    },
}

pub async fn main(Command::Pull { from }: Command) -> Exit {
    let folder = model::folder().ok_or_else(|| {
        Failure::error("This account has no data folder. Set JEV_CU_MODEL_DIR to a place for the model.")
    })?;
    output::progress(format_args!("Pulling {} into {}", model::NAME, folder.display()));
    let style = ProgressStyle::with_template("{wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left");
    let bar = ProgressBar::new(model::TOTAL_BYTES).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let pulled =
        model::pull(&from.map_or_else(Source::hub, Source::Folder), &folder, &|bytes| bar.set_position(bytes)).await;
    bar.finish_and_clear();
    pulled?;
    output::print(format_args!("The model is ready in {}", folder.display()));
    Ok(0)
}
