//! Goals about records: lists of them, their forms and their actions.
//!
//! ```text
//! clause → typed intents → every skill proposes → one scorer → act or abstain → the intent's postcondition
//! ```
//!
//! Reading the clause as literal steps (`crate::skills`) gives one more candidate, which the same scorer weighs.

mod address;
mod columns;
mod intent;
mod lost;
mod name;
mod nouns;
mod oneself;
mod proposals;
mod pursuit;
mod readings;
mod rival;
mod rows;
mod scene;
mod score;
mod search_box;
mod side_forms;
mod skills;
mod sought;
mod takeover;
pub mod titles;
mod topic;
mod wording;

use std::cell::OnceCell;

use jev_cu_core::{
    decision::{Decision, KnownKind, Operation, TextChoice},
    screen::Surface,
};
use serde::Serialize;

use self::{
    intent::{Aim, Intent},
    name::Name,
    pursuit::Stage,
    scene::Scene,
    score::{Move, Proposal},
};
pub use pursuit::Pursuit;
pub use score::Features;
pub use takeover::unproven;
pub use wording::plainly;

use crate::{
    goal::Clause,
    language::{Act, Text},
    progress::{Expect, Unsent},
    work::{Next, Work, quoted, sure},
};

/// The least probability of a change, and of a look, that is carried out.
const LEAST_FOR_CHANGE: f32 = 0.5;
const LEAST_FOR_LOOK: f32 = 0.2;
/// Two changes whose scores are closer than this are not told apart.
const MARGIN: f32 = 0.15;

/// A candidate as the scorer saw it, for fitting the weights.
#[derive(Debug, Clone, Serialize)]
pub struct Weighed {
    pub operation: Option<Operation>,
    pub target: Option<u32>,
    pub features: Features,
}

/// The next move for the clause at hand. `literal` gives the move of its reading as literal steps.
pub fn step(work: &mut Work, literal: impl Fn(&mut Work) -> Next) -> Next {
    let readings = readings::of(work.goal, work.clause());
    let mut intents = pursued(work, &readings);
    let literal = |work: &mut Work| takeover::checked(work, &readings, &literal);
    if intents.is_empty() {
        return literal(work);
    }
    let rows = rows::of(work.view);
    columns::name_fields(&mut intents, &rows, &mut work.progress.here.pursuit);
    columns::name_the_dates(&mut intents, &rows, &mut work.progress.here.pursuit);
    oneself::name_the_user(&mut intents, work.view, &mut work.progress.here.pursuit);
    let (mut proposals, is_located) = propose(work, &intents, &rows);
    proposals.sort_by(|a, b| b.features.score().total_cmp(&a.features.score()));
    let weighed = |it: &Proposal| Weighed {
        operation: it.decision().and_then(|decision| decision.operation),
        target: it.decision().and_then(|decision| decision.target),
        features: it.features.clone(),
    };
    work.weighed = proposals.iter().map(weighed).collect();
    let best = choose(work, &proposals);
    let pursuit = &work.progress.here.pursuit;
    if !pursuit.is_only_searching() {
        return match best {
            Some(Ok(best)) => carry_out(work, &intents, best.clone()),
            Some(Err(reason)) => Next::Stuck(reason),
            None => Next::Stuck(lack(work, &intents)),
        };
    }

    let (before, has_looked) = (work.progress.clone(), pursuit.has_left || pursuit.has_entered);
    let step = literal(work);
    let rival = rival::features(work, &intents, &step, has_looked, is_located);
    if let (Some(features), Next::Act(decision)) = (&rival, &step) {
        work.weighed.push(Weighed {
            operation: decision.operation,
            target: decision.target,
            features: features.clone(),
        });
    }
    // Literal steps end the search and have no postcondition, so after a search only a likely one may take over.
    let rival = rival.filter(|it| !has_looked || it.probability() >= LEAST_FOR_CHANGE);
    let rival_score = rival.as_ref().map_or(f32::MIN, Features::score);
    // Where both would do the same, the intent keeps the clause, since it knows what has to follow.
    let agrees = |best: &Proposal| match (best.decision(), &step) {
        (Some(own), Next::Act(other)) if own.text.is_none() || matches!(best.what, Move::Change(_)) => {
            own.target.is_some() && (own.operation, own.target) == (other.operation, other.target)
        }
        _ => false,
    };
    let loses = |best: &Proposal| best.features.score() <= rival_score;
    let agreed = proposals.iter().find(|it| is_likely(it) && agrees(it));
    let best = best.map(|best| best.map(|best| agreed.filter(|_| loses(best)).unwrap_or(best)));
    // On a site, an intent that has a lead keeps the clause, since it will check what comes of it.
    let is_site = work.view.is_site();
    let has_lead = |best: &Proposal| is_site && best.features.score() > 0.0 && !matches!(best.what, Move::Fail(_));
    match best {
        Some(Ok(best)) if !loses(best) || agrees(best) || has_lead(best) => {
            work.progress = before;
            carry_out(work, &intents, best.clone())
        }
        Some(Err(reason)) if rival_score < 0.0 => Next::Stuck(reason),
        None if rival.map_or(has_looked, |it| it.probability() < LEAST_FOR_LOOK) => {
            work.progress = before;
            Next::Stuck(lack(work, &intents))
        }
        _ => step,
    }
}

/// The readings that skills may pursue. There are none where the screen cannot be searched, or literal steps have begun.
fn pursued(work: &Work, readings: &[Intent]) -> Vec<Intent> {
    let (clause, here) = (work.clause(), &work.progress.here);
    let is_begun = here.acted || clause.span.clone().any(|id| work.progress.spent.contains(&id));
    if work.view.screen.surface != Surface::Page || is_begun || here.pursuit.released || work.progress.doubt {
        return Vec::new();
    }
    // The caller's named values fill a form as a whole, which is a literal step.
    let is_unused = |kind| work.turn.known.iter().any(|it| it.kind == kind && !work.progress.used.contains(&it.name));
    let mut intents = readings.to_vec();
    if intents.is_empty() && (work.view.is_site() || here.pursuit.looks > 0) {
        intents.extend(readings::as_label(work.goal, clause));
    }
    intents.retain(|intent| intent.nth.is_none() || work.view.is_site() || here.pursuit.looks > 0);
    // Where rows have no boxes to tick, literal steps go through them one by one.
    let has_boxes = work.view.controls.iter().any(|it| it.is_toggle() && it.el.table_row.is_some());
    intents.retain(|intent| {
        !intent.is_for_all
            || has_boxes
            || work.view.is_site() && here.pursuit.looks == 0
            || !here.pursuit.is_only_searching()
    });
    // An intent fills one form, and literal steps can go on through a wizard's pages.
    let is_unfilled = here.pursuit.changed.is_none() && intents.iter().any(|intent| intent.aim == Aim::Create);
    if is_unfilled && crate::skills::is_wizard(work) {
        return Vec::new();
    }
    let secrets: Vec<_> = work.turn.known.iter().filter(|it| it.kind == KnownKind::Secret).collect();
    let is_password =
        work.view.is_site() && matches!(secrets[..], [only] if Text::code(&only.name.to_lowercase()).means("password"));
    intents.retain(|intent| {
        let takes_values = matches!(intent.aim, Aim::Set | Aim::Create | Aim::SignIn | Aim::Search);
        let has_values = is_unused(KnownKind::Value)
            || is_unused(KnownKind::File)
            || is_unused(KnownKind::Secret) && intent.aim != Aim::SignIn && !(intent.aim == Aim::Create && is_password);
        !(takes_values && has_values)
    });
    intents
}

/// Every candidate, and whether any reading has its record in sight.
fn propose<'a>(work: &'a Work, intents: &'a [Intent], rows: &'a [rows::Row<'a>]) -> (Vec<Proposal>, bool) {
    let (view, pursuit) = (work.view, &work.progress.here.pursuit);
    let keeps_form_open = keeps_form_open(work);
    let readings = intents
        .iter()
        .enumerate()
        .filter(|(at, _)| pursuit.reading.or(pursuit.staged).is_none_or(|reading| reading == *at));
    let mut is_located = false;
    let of_reading = |(reading, intent)| {
        let scene = Scene {
            intents,
            intent,
            reading,
            pursuit,
            before: &work.progress.before,
            view,
            turn: work.turn,
            rows,
            keeps_form_open,
            is_adding: work.progress.owes_submit,
            heading: Text::default(),
            topic: Text::default(),
            found: Vec::new(),
            is_inside: false,
            elsewhere: OnceCell::new(),
        };
        let scene = scene.located();
        // Of several ways to divide a name from its kind, the site's own words say which is meant.
        let is_unseen = intents.len() > 1 && reading > 0 && scene.record().is_some() && scene.lacks_its_kind();
        let staged = move |it: Proposal| {
            it.with("reading.later", reading as f32)
                .with("reading.kind_unseen", is_unseen && pursuit.reading.is_none())
                .then(|after| after.staged = (after.stage != Stage::Free || after.ticked).then_some(reading))
        };
        is_located |= scene.is_inside || !scene.found.is_empty();
        (scene.row().is_some(), skills::propose(&scene).into_iter().map(staged).collect::<Vec<_>>())
    };
    let proposed: Vec<_> = readings.map(of_reading).collect();
    // A reading whose record is in sight is likelier than one that has to look for its own.
    let has_row = proposed.iter().any(|(has_row, _)| *has_row);
    let weigh = |(own, proposals): (bool, Vec<Proposal>)| {
        proposals.into_iter().map(move |it| {
            let is_look = matches!(it.what, Move::Look(_));
            it.with("reading.rival_in_sight", has_row && !own && is_look)
        })
    };
    (proposed.into_iter().flat_map(weigh).collect(), is_located)
}

fn is_likely(proposal: &Proposal) -> bool {
    let least = if matches!(proposal.what, Move::Look(_)) { LEAST_FOR_LOOK } else { LEAST_FOR_CHANGE };
    proposal.features.probability() >= least
}

/// The best candidate if it is likely enough, or the reason why two cannot be told apart.
fn choose<'p>(work: &Work, ranked: &'p [Proposal]) -> Option<Result<&'p Proposal, String>> {
    let best = ranked.iter().find(|it| is_likely(it))?;
    let control = |it: &Proposal| it.decision().and_then(|decision| work.view.control(decision.target?));
    let is_rival = |other: &&Proposal| {
        let differ = control(best).zip(control(other)).is_some_and(|(a, b)| {
            a.el.index != b.el.index && !(address::is_address(&a.el.hints.href) && a.el.hints.href == b.el.hints.href)
        });
        // Either of two search boxes will do.
        let are_changes = matches!((&best.what, &other.what), (Move::Change(_), Move::Change(_)))
            && !matches!(best.after.stage, Stage::Querying { .. });
        differ
            && are_changes
            && other.after.settled == best.after.settled
            && best.features.score() - other.features.score() < MARGIN
    };
    Some(match ranked.iter().find(is_rival).and_then(control).zip(control(best)) {
        Some((other, best)) => Err(format!(
            "cannot tell whether {} means {} or {}",
            work.cite_clause(),
            quoted(&best.el.label),
            quoted(&other.el.label)
        )),
        None => Ok(best),
    })
}

fn carry_out(work: &mut Work, intents: &[Intent], proposal: Proposal) -> Next {
    let probability = proposal.features.probability();
    let was = std::mem::replace(&mut work.progress.here.pursuit, proposal.after);
    work.progress.here.pursuit.has_left |= work.progress.here.pursuit.depth > 0;
    let pursuit = &work.progress.here.pursuit;
    // Literal steps may finish what the search began, and need not see the record's name again.
    if let Some(intent) = pursuit.inside.or(pursuit.released.then_some(0)).and_then(|at| intents.get(at)) {
        let names = intent.records.iter().map(|record| &record.name).chain([&intent.kind]).chain(&intent.places);
        work.progress.excused.extend(names.flat_map(|name| &name.ids));
        // The list is at hand, so its name is no longer a link to follow.
        work.progress.spent.extend(intent.kind.ids.iter().filter(|_| pursuit.released));
    }
    let act = |work: &mut Work, decision: Decision, confidence: f32| {
        if decision.operation == Some(Operation::Wait) {
            return work.wait();
        }
        let secret = work.turn.known.iter().filter(|it| decision.text == Some(TextChoice::Known(it.name.clone())));
        work.progress.used.extend(secret.map(|known| known.name.clone()));
        work.act(decision, confidence, Expect::Nothing)
    };
    match proposal.what {
        Move::Change(decision) => act(work, decision, probability),
        // A look changes nothing, so doubt about where it leads is no reason to stop the run.
        Move::Look(decision) => act(work, decision, probability.max(sure::PLAUSIBLE)),
        Move::Note => Next::Again,
        Move::Fail(reason) => Next::Stuck(reason),
        Move::Met => {
            finish(work, &was, was.reading.and_then(|at| intents.get(at)));
            Next::Finished
        }
    }
}

fn finish(work: &mut Work, pursuit: &Pursuit, intent: Option<&Intent>) {
    let mut spent: Vec<usize> = work.clause().span.clone().collect();
    let is_sent = matches!(pursuit.stage, Stage::Sent { .. });
    if is_sent {
        (work.progress.unsent, work.progress.owes_submit) = (None, false);
        spent.extend(
            work.later().next().filter(|next| only_saves(work, next)).into_iter().flat_map(|next| next.span.clone()),
        );
    } else if let Some(changed) = pursuit.changed.filter(|_| keeps_form_open(work)) {
        work.progress.unsent = Some(Unsent { form: changed.form, control: changed.control, needs_saving: true });
        let adds = work.clause().verb.iter().any(|&id| work.word(id).means("add"));
        work.progress.owes_submit |= adds || intent.is_some_and(|it| it.aim == Aim::Create);
    }
    work.spend(&spent);
}

/// "… and save it", "… and confirm"
fn only_saves(work: &Work, clause: &Clause) -> bool {
    let is_slight =
        |id: &usize| work.word(*id).is_kind() || work.word(*id).means("edit") || work.word(*id).means("delete");
    clause.verb.iter().any(|&id| work.word(id).means("save") || work.word(id).means("confirm"))
        && work.open(&clause.words()).iter().all(is_slight)
}

/// Whether the form is left as it is, for the next clause or because the goal says so.
fn keeps_form_open(work: &Work) -> bool {
    let goes_on = |next: &Clause| {
        let is_of_another =
            || readings::of(work.goal, next).iter().any(|it| !it.records.is_empty() && it.aim == Aim::Set);
        let presses = next.verb.iter().any(|&id| work.word(id).means("saves"))
            && next.act == Act::Do
            && readings::of(work.goal, next).iter().all(|it| it.aim == Aim::Invoke && it.records.is_empty());
        let adds_here = next.act == Act::Do
            && readings::of(work.goal, next)
                .iter()
                .any(|it| it.aim == Aim::Set && it.records.is_empty() && it.kind.is_empty());
        match next.act {
            Act::Submit => !only_saves(work, next),
            Act::Set | Act::On | Act::Off | Act::Clear => !is_of_another(),
            Act::Click | Act::Type | Act::Enter | Act::Choose | Act::Fill | Act::Upload => true,
            _ => {
                presses
                    || adds_here
                    || readings::of(work.goal, next).is_empty()
                        && (matches!(next.act, Act::Do | Act::Search | Act::Find)
                            || work.later().any(|it| it.act == Act::Submit))
            }
        }
    };
    let is_filter = work.clause().act != Act::Set
        && work.clause().act != Act::Do
        && !matches!(work.clause().act, Act::On | Act::Off | Act::Clear);
    crate::skills::is_forbidden(work) || !is_filter && work.later().next().is_some_and(goes_on)
}

/// What the search did not find.
fn lack(work: &Work, intents: &[Intent]) -> String {
    let pursuit = &work.progress.here.pursuit;
    let Some(intent) = intents.get(pursuit.reading.or(pursuit.inside).unwrap_or(0)) else {
        return "lost its place in the goal".into();
    };
    let setting = intent.settings.iter().enumerate().find(|(at, _)| !pursuit.settled.contains(at));
    match (intent.records.get(pursuit.record), setting) {
        (Some(record), _)
            if !pursuit.has_entered && pursuit.inside.is_none() && pursuit.changed.is_none() && !pursuit.ticked =>
        {
            format!("found no single record called {}", quoted(&record.name.text))
        }
        (_, Some((_, setting))) => {
            format!("found no field for {} in {}", quoted(&setting.wording()), work.cite_clause())
        }
        _ => format!("found no control for {}", work.cite_clause()),
    }
}

/// After a literal step for a verb, the button of a page or a form that asks to confirm it.
pub fn confirm(work: &mut Work) -> Option<Next> {
    let clause = work.goal.clauses.get(work.progress.before.clause).filter(|clause| clause.act == Act::Do)?;
    let verb = Name::of(work.goal, &clause.verb);
    let is_literal = work.progress.before.expect == Expect::Acceptance && work.view.screen.dialog.is_none();
    let is_first = work.turn.history.iter().rev().take_while(|past| past.kind == Operation::Click).count() < 6;
    let button = skills::confirmation(work.view, work.turn, &work.progress.before, &verb)
        .filter(|_| is_literal && is_first && !verb.means("composes"))?;
    Some(work.click(button, sure::REMAINING, Expect::Acceptance))
}
