//! Holds literal steps to what the clause's intents ask, since they have no postcondition of their own.

mod detours;
mod ends;
mod proof;
mod strays;
mod typing;

use jev_cu_core::screen::Surface;

pub use proof::unproven;

use super::intent::Intent;
use crate::work::{Next, Work};

/// The literal step, or a stop where it would stray or would end the clause with nothing to show.
pub fn checked(work: &mut Work, intents: &[Intent], literal: impl Fn(&mut Work) -> Next) -> Next {
    let has_begun = work.progress.here.acted;
    let step = literal(work);
    let is_wrong = work.view.screen.surface == Surface::Page
        && match &step {
            Next::Act(decision) => {
                strays::is_stray(work, intents, decision, has_begun)
                    || detours::is_detour(work, intents, decision, has_begun)
            }
            Next::Finished => ends::is_too_early(work, intents, has_begun),
            _ => false,
        };
    if is_wrong { work.not_found(&[]) } else { step }
}
