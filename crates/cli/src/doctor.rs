//! `jev-cu doctor`. It asks no server, and never prints a key.

use jev_cu_core::{
    driver::{Driver, Look, Place, Scope},
    systemone::Service,
    text_model::TextModel,
};
use jev_cu_native::{
    chromium,
    drivers::{AnyDriver, running_apps},
    model,
    settings::{Settings, state_folder},
};
use serde::Serialize;
use serde_json::json;

use crate::{
    options::Browser,
    output::{Exit, print, print_json},
};

#[derive(clap::Args)]
pub struct Args {
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Ok,
    /// jev-cu works without it.
    Absent,
    Broken,
}

type Finding = (State, String);

pub async fn main(args: &Args) -> Exit {
    let settings = Settings::load()?;
    let checks = [
        ("browser", browser(&settings).await),
        ("jev", jev(&settings)),
        ("text model", text_model(&settings)),
        ("sentence model", sentence_model()),
        ("desktop", desktop().await),
        ("traces", traces()),
    ];
    let ok = checks.iter().all(|(_, (state, _))| *state != State::Broken);
    if args.json {
        let checks = checks.map(|(name, (state, message))| json!({ "name": name, "state": state, "message": message }));
        let browser = chromium::find(Browser::default().options(&settings).chrome_path.as_deref()).ok();
        print_json(&json!({ "ok": ok, "version": env!("CARGO_PKG_VERSION"), "browser": browser, "checks": checks }));
    } else {
        for (name, (state, message)) in checks {
            print(format_args!("{:<7} {name:<15} {message}", json!(state).as_str().unwrap_or_default()));
        }
    }
    Ok(u8::from(!ok))
}

async fn browser(settings: &Settings) -> Finding {
    let options = Browser::default().options(settings);
    let mut driver = AnyDriver::new(options.clone());
    let trial = async {
        let path = chromium::find(options.chrome_path.as_deref())?;
        driver.open(&Place::Url("about:blank".into()), &Scope::default()).await?;
        driver.observe(&Look::default()).await.map(|_| path)
    };
    let result = trial.await;
    driver.close().await;
    let warning =
        if chromium::lacks_sandbox() { " As root it has no sandbox, so run jev-cu as an ordinary user." } else { "" };
    result.map_or_else(
        |error| (State::Broken, error.message),
        |path| (State::Ok, format!("{} starts and answers.{warning}", path.display())),
    )
}

/// An address without any password in it.
fn origin(address: &str) -> String {
    url::Url::parse(address)
        .map_or_else(|_| "an address that is not a URL".into(), |url| url.origin().ascii_serialization())
}

fn jev(settings: &Settings) -> Finding {
    match Service::from_settings(|name| settings.get(name)) {
        Err(error) => (State::Broken, error.0),
        Ok(jev) if !jev.api_key.is_empty() => (State::Ok, format!("A key is set for {} at {}.", jev.model, origin(&jev.endpoint))),
        Ok(jev) if jev.is_usable() => (State::Ok, format!("No key is set; --decider jev asks {} without one.", origin(&jev.endpoint))),
        Ok(_) => (
            State::Absent,
            "No key, so the embedded decider is used. For Jev, put TYPESAFE_API_KEY or OPENROUTER_API_KEY in .env.local.".into(),
        ),
    }
}

fn text_model(settings: &Settings) -> Finding {
    match TextModel::from_settings(|name| settings.get(name)) {
        Some(model) => {
            (State::Ok, format!("{} at {} writes text that no value gives, and decides with --decider chat.", model.model, origin(&model.base_url)))
        }
        None => (
            State::Absent,
            "Only values and quoted text are typed. To have text written, or for --decider chat, set TEXT_MODEL and TEXT_MODEL_API_KEY.".into(),
        ),
    }
}

fn sentence_model() -> Finding {
    match model::pulled() {
        Some(folder) => (State::Ok, format!("It is in {}.", folder.display())),
        None => (
            State::Absent,
            "The embedded decider matches by words alone. For paraphrases, run `jev-cu model pull`.".into(),
        ),
    }
}

async fn desktop() -> Finding {
    match running_apps().await {
        Ok(apps) => (State::Ok, format!("Accessibility is on, and {} apps can be seen.", apps.len())),
        Err(error) => (State::Absent, error.message),
    }
}

fn traces() -> Finding {
    let folder = state_folder().join("runs");
    match std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)) {
        Ok(_) => (State::Ok, format!("They go to {}.", folder.display())),
        Err(error) => (
            State::Broken,
            format!("{} cannot be written: {error}. Set XDG_STATE_HOME to a writable folder.", folder.display()),
        ),
    }
}
