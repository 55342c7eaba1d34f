//! The kinds of candidate that skills propose, each with the progress that it would bring.

use jev_cu_core::{
    decision::{Decision, Operation},
    role::Role,
    screen::Ability,
};

use super::{
    address::is_address,
    intent::Aim,
    pursuit::{Pursuit, Stage},
    scene::Scene,
    score::{Features, Move, Proposal},
};
use crate::{
    progress::hash,
    view::{Control, place_of},
    work::aimed,
};

impl Scene<'_> {
    pub fn propose(&self, skill: &'static str, what: Move) -> Proposal {
        Proposal { what, features: Features::of(skill), after: Pursuit { stage: Stage::Free, ..self.pursuit.clone() } }
    }

    /// An action that commits to this reading of the clause.
    pub fn change(&self, skill: &'static str, decision: Decision) -> Proposal {
        let narrows = matches!(self.intent.aim, Aim::Filter | Aim::Search);
        self.propose(skill, Move::Change(decision)).then(|after| {
            after.reading = Some(self.reading);
            after.unfiltered = after.unfiltered.or_else(|| narrows.then(|| self.list_key()).flatten());
        })
    }

    pub fn press(&self, skill: &'static str, control: &Control) -> Proposal {
        self.change(skill, aimed(Operation::Click, control))
    }

    pub fn look(&self, skill: &'static str, decision: Decision) -> Proposal {
        self.propose(skill, Move::Look(decision)).then(|after| after.looks += 1)
    }

    /// Follows a link or opens a menu, once.
    pub fn visit(&self, skill: &'static str, control: &Control) -> Proposal {
        let operation = if control.el.can(Ability::Click) { Operation::Click } else { Operation::Hover };
        self.look(skill, aimed(operation, control)).then(|after| {
            after.tried.extend([self.key(control), hash([self.view.screen.place.as_str()])]);
            after.depth += usize::from(is_address(&control.el.hints.href));
            after.unsearched = None;
        })
    }

    /// Opens an editor or a menu, and notes what was on the page before it.
    pub fn unfold(&self, skill: &'static str, control: &Control) -> Proposal {
        let opened = (!is_address(&control.el.hints.href)).then(|| (place_of(self.view.screen), self.newest()));
        let mut proposal = self.visit(skill, control).then(|after| after.opened = opened);
        // A click may follow a menu's link, and a plain element may open under the pointer alone. So that is tried first.
        let hovered = self.key(control) ^ hash(["hover"]);
        let has_link = opened.is_none() && control.el.states.popup;
        let is_plain = control.el.role == Role::Item
            || control.el.role == Role::Listitem && !control.entries().is_empty()
            || control.el.role == Role::Menuitem && !control.el.states.popup && !control.fresh;
        if (has_link || is_plain) && control.el.can(Ability::Hover) && !self.pursuit.tried.contains(&hovered) {
            (proposal.what, proposal.after.depth) = (Move::Look(aimed(Operation::Hover, control)), self.pursuit.depth);
            proposal.after.tried.remove(&self.key(control));
            proposal.after.tried.insert(hovered);
        }
        proposal
    }

    pub fn fail(&self, reason: String) -> Proposal {
        self.propose("follow", Move::Fail(reason))
    }
}
