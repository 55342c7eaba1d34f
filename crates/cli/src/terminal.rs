//! A run as a person at a terminal sees it: progress, the question about a held action, and Ctrl-C.

use std::io::IsTerminal;

use jev_cu_core::{gate::Judgement, run::Planned, text::tidy, trace::Record};
use jev_cu_native::Host;

use crate::output::progress;

pub struct Terminal;

impl Host for Terminal {
    fn record(&self, _: &Record, line: Option<&str>) {
        line.inspect(|line| progress(line));
    }

    fn warn(&self, message: &str) {
        progress(format_args!("warning: {message}"));
    }

    fn can_confirm(&self) -> bool {
        std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
    }

    async fn confirm(&self, planned: &Planned, gate: &Judgement) -> bool {
        progress("\nThis action needs your approval.");
        progress(format_args!("  Action: {}", planned.summary));
        progress(format_args!("  Place:  {}", tidy(&planned.place)));
        gate.reasons.iter().for_each(|reason| progress(format_args!("  Why:    {}", tidy(reason))));
        eprint!("Carry it out, this once? [y/N] ");
        let answer = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await;
        matches!(answer, Ok(Some(Ok(line))) if matches!(line.trim().to_lowercase().as_str(), "y" | "yes"))
    }

    async fn cancelled(&self) -> String {
        interrupted().await;
        "The run was interrupted.".into()
    }
}

/// Ends on Ctrl-C, and when the process is told to end or loses its terminal.
pub async fn interrupted() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()];
        let mut signals: Vec<_> = kinds.into_iter().filter_map(|kind| signal(kind).ok()).collect();
        std::future::poll_fn(|context| match signals.iter_mut().any(|signal| signal.poll_recv(context).is_ready()) {
            true => std::task::Poll::Ready(()),
            false => std::task::Poll::Pending,
        })
        .await;
    }
    #[cfg(not(unix))]
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
}
