//! What speaks against a claim that the goal is reached.

use super::{Arrival, MessageKind, Unsaved, Wish, Write, gather::shows_sign_in};
use crate::{
    decision::{Operation, Past},
    gate::meaning,
    role::Role,
    screen::{Ability, Element, Screen},
    text::{clip, tidy},
};

/// All that is known of a run when done is claimed.
pub(crate) struct Facts<'a> {
    pub wish: &'a Wish,
    pub history: &'a [Past],
    pub unsaved: &'a Unsaved,
    pub screen: &'a Screen,
}

impl Facts<'_> {
    /// What is still open, as a clause that can follow "but".
    pub fn contrary(&self) -> Option<String> {
        self.refused_write()
            .or_else(|| self.sign_in_wall())
            .or_else(|| self.failed_page())
            .or_else(|| self.refused_input())
            .or_else(|| self.complaint())
            .or_else(|| self.open_confirmation())
            .or_else(|| self.unsaved_fields())
            .or_else(|| self.only_searched())
            .or_else(|| self.order_not_given())
            .or_else(|| self.unanswered_write())
    }

    pub fn has_accepted_write(&self) -> bool {
        self.history.iter().flat_map(own_writes).any(Write::is_accepted)
    }

    fn refused_write(&self) -> Option<String> {
        self.history.iter().enumerate().find_map(|(at, past)| {
            let is_turned_away = |write: &Write| {
                past.evidence.sign_in && write.redirect.is_some() && !write.reads && !self.wish.about_signing_in
            };
            let is_made_good = |write: &Write| {
                // A field that is checked while it is typed may be refused at one address and saved at another.
                let repeats = |later: &&Write| !past.presses() || later.path() == write.path();
                let retried = own_writes(past).skip_while(|other| !std::ptr::eq(*other, write)).skip(1);
                let later = self.history[at + 1..].iter().flat_map(own_writes);
                retried.chain(later).filter(repeats).any(Write::is_accepted)
            };
            let failed = |write: &&Write| (write.is_refused() || is_turned_away(write)) && !is_made_good(write);
            let write = own_writes(past).find(failed)?;
            let ending = if write.is_refused() { write.ending() } else { "a sign-in page".into() };
            Some(format!("the server did not accept it: {} {} ended in {ending}", write.method, write.path()))
        })
    }

    fn sign_in_wall(&self) -> Option<String> {
        let was_sent_there = |past: &Past| {
            past.evidence.sign_in && past.evidence.arrival.as_ref().is_some_and(|arrival| arrival.redirected)
        };
        (!self.wish.about_signing_in && shows_sign_in(self.screen) && self.history.iter().any(was_sent_there))
            .then(|| "the site asks to sign in first".into())
    }

    /// Some sites answer 404 and work all the same, so a page that the run went on to use is let be.
    fn failed_page(&self) -> Option<String> {
        let mut latest = self.history.iter().rev().filter(|past| past.presses() || past.evidence.arrival.is_some());
        let arrival = latest.next()?.evidence.arrival.as_ref().filter(|arrival| arrival.has_failed())?;
        let Arrival { status, error, .. } = arrival;
        let cause = status.filter(|&status| status >= 400).map(|status| format!("HTTP {status}")).or(error.clone());
        Some(format!("the last page failed to load ({})", cause.unwrap_or_default()))
    }

    fn refused_input(&self) -> Option<String> {
        self.history.iter().enumerate().find_map(|(at, past)| {
            let (reason, label) = (past.refused.as_ref()?, &past.target.as_ref()?.label);
            let mut later = self.history[at + 1..].iter().filter(|later| later.refused.is_none());
            let is_mended = later.any(|later| later.target.as_ref().is_some_and(|target| target.label == *label));
            (!is_mended && !past.looked_only)
                .then(|| format!("\"{label}\" did not take its input ({})", reason.trim_end_matches('.')))
        })
    }

    /// An error that came up with the last press of a button, and still stands.
    fn complaint(&self) -> Option<String> {
        let past = self.last_press()?;
        let is_sent = own_writes(past).next().is_some()
            || past.target.as_ref().is_some_and(|target| meaning::saves(&target.label));
        let stands =
            |text: &str| self.screen.messages.iter().any(|now| now.text.starts_with(text.trim_end_matches('…')));
        let messages = &past.evidence.messages;
        // A site that reports success may show other errors of its own beside it, such as a failed build.
        let is_praised = messages.iter().any(|message| message.kind == MessageKind::Success);
        let error = messages.iter().find(|message| message.kind == MessageKind::Error && stands(&message.text))?;
        let moved_on = past.evidence.arrival.is_some() && self.screen.place != past.place && self.was_redirected(past);
        (is_sent && !is_praised && !moved_on).then(|| format!("the page says {}", quoted(&error.text)))
    }

    /// A form that is refused comes back where it was. One that leads on to another page was taken.
    fn was_redirected(&self, past: &Past) -> bool {
        own_writes(past).any(|write| write.redirect.is_some() || (!write.document && write.is_accepted()))
    }

    fn open_confirmation(&self) -> Option<String> {
        let past = self.last_press()?;
        let button = past.evidence.asks_to_confirm.as_ref()?;
        past.target.as_ref().filter(|pressed| self.wish.needs_confirming(&pressed.label))?;
        let stands = self.screen.elements.iter().any(|element| element.label == *button);
        stands.then(|| format!("the page still asks to confirm, with the button {}", quoted(button)))
    }

    fn unsaved_fields(&self) -> Option<String> {
        let field = self.unsaved.fields.first().filter(|_| self.wish.saved)?;
        Some(format!("the change to {} was not saved with {}", quoted(field), quoted(&self.unsaved.button)))
    }

    fn only_searched(&self) -> Option<String> {
        if self.wish.order.is_none() || self.has_accepted_write() {
            return None;
        }
        let mut presses = self.history.iter().filter(|past| past.presses() || past.kind == Operation::Drag).peekable();
        let did_nothing_else = presses.peek().is_some() && presses.all(searches);
        let empty = self.screen.messages.iter().find(|message| message.kind == MessageKind::Empty);
        match empty {
            Some(message) if self.last_press().is_some_and(searches) => {
                Some(format!("the search found nothing: {}", quoted(&message.text)))
            }
            _ => did_nothing_else.then(|| "the run has only searched".into()),
        }
    }

    /// The goal is to delete, pay or send, and the run has only gone to where that could be done.
    fn order_not_given(&self) -> Option<String> {
        let class = self.wish.order.filter(|_| self.screen.report.watched && !self.has_accepted_write())?;
        let only_looked = |past: &Past| past.kind.only_looks() || searches(past) || followed_link(past);
        let gives_order = |control: &&Element| control.can(Ability::Click) && meaning::orders(&control.label, class);
        let control = self.screen.elements.iter().find(gives_order).filter(|_| self.history.iter().all(only_looked))?;
        Some(format!("nothing was sent, and {} was never pressed", quoted(&control.label)))
    }

    fn unanswered_write(&self) -> Option<String> {
        let past = self.last_press()?;
        let write = own_writes(past).find(|write| write.is_pending())?;
        (!own_writes(past).any(Write::is_accepted))
            .then(|| format!("the server has not answered {} {} yet", write.method, write.path()))
    }

    fn last_press(&self) -> Option<&Past> {
        self.history.iter().rfind(|past| past.presses())
    }
}

/// The writes that are the action's doing. What a page sends as it loads after a link was followed is not.
fn own_writes(past: &Past) -> impl Iterator<Item = &Write> {
    let followed_link = followed_link(past);
    let writes = past.evidence.writes.iter();
    writes.filter(move |write| !write.reads && !past.looked_only && (write.document || !followed_link))
}

fn followed_link(past: &Past) -> bool {
    past.evidence.arrival.is_some()
        && past.target.as_ref().is_none_or(|target| target.role == Role::Link && !meaning::is_grave(&target.label))
}

fn searches(past: &Past) -> bool {
    past.target.as_ref().is_some_and(|target| target.role == Role::Searchbox || meaning::searches(&target.label))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", clip(&tidy(text), 160))
}
