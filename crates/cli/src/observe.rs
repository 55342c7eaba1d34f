//! `jev-cu observe`.

use std::path::PathBuf;

use clap::ArgGroup;
use jev_cu_core::{
    ax::Tree,
    driver::{Driver, Look, Place},
    gate::{Gate, Policy},
    limits,
    questions::describe_in_full,
    run::{Outcome, Status},
    screen::Screen,
    secrets::Secrets,
    text::tidy,
};
use jev_cu_native::{
    drivers::{AnyDriver, resolve_url},
    settings::{Settings, read_text},
};

use crate::{
    options::{Allowances, Browser},
    output::{self, Exit, Failure, print},
    terminal::interrupted,
};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("source").required(true).args(["url", "app", "ax"])))]
pub struct Args {
    /// A page: a URL or a local path
    #[arg(long)]
    url: Option<String>,
    /// A running desktop app
    #[arg(long, value_name = "NAME")]
    app: Option<String>,
    /// Saved accessibility text; - is standard input
    #[arg(long, value_name = "FILE")]
    ax: Option<PathBuf>,
    /// Print the whole screen as JSON, which `eval` can read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    allowances: Allowances,
    #[command(flatten)]
    browser: Browser,
}

pub async fn main(args: Args) -> Exit {
    let mut screen = match &args.ax {
        Some(path) => {
            let screen = Tree::parse(&read_text(path, limits::AX_BYTES)?)?.screen();
            if screen.elements.is_empty() {
                return Err(Failure::error(format!(
                    "{} holds no element. Give the text that `getAXState` prints, with lines such as `1 button OK`.",
                    path.display()
                )));
            }
            screen
        }
        None => {
            let start = args.url.as_deref().map(resolve_url).transpose()?.or(args.app.clone()).unwrap_or_default();
            let place = if args.url.is_some() { Place::Url(start.clone()) } else { Place::App(start.clone()) };
            let mut policy = Policy::default();
            args.allowances.apply(&mut policy)?;
            if let Some(refusal) = Gate::admit(&policy, &place) {
                let (status, message) = (Status::of(refusal.verdict), refusal.reasons.join(" "));
                let outcome = Outcome { status, message, gate: Some(refusal), ..Outcome::default() };
                return Ok(output::report(&outcome, args.json));
            }
            look(&place, &Gate::new(policy, &start, 0)?, &args.browser).await?
        }
    };
    Secrets::new(Vec::new()).redact_screen(&mut screen);
    if args.json {
        output::print_json(&screen);
    } else {
        print_table(&screen);
    }
    Ok(0)
}

async fn look(place: &Place, gate: &Gate, browser: &Browser) -> Result<Screen, Failure> {
    let mut driver = AnyDriver::new(browser.options(&Settings::load()?));
    let reading = async {
        driver.open(place, &gate.scope()).await?;
        driver.observe(&Look { full: true, ..Look::default() }).await
    };
    let screen = tokio::select! {
        screen = reading => screen.map_err(Failure::from),
        () = interrupted() => Err(Failure::error("The look was interrupted.")),
    };
    driver.close().await;
    screen
}

fn print_table(screen: &Screen) {
    print(format_args!("{} ({})", tidy(&screen.title), tidy(&screen.place)));
    for element in &screen.elements {
        let offscreen = if element.states.offscreen { " (out of view)" } else { "" };
        print(format_args!("{:>5}  {}{offscreen}", element.index, describe_in_full(screen, element)));
    }
    screen.left_out.iter().for_each(|note| print(format_args!("Left out: {}", tidy(note))));
}
