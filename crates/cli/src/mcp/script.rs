//! The actions of an `act` call are a run whose decider answers with the caller's choices. So each passes the gate.

use std::{cell::RefCell, rc::Rc};

use jev_cu_core::{
    decision::{Decider, Decision, Operation, Past, TextChoice, Turn},
    evidence::MessageKind,
    run::Task,
    screen::{Ability, Element, Identity, Screen},
    text::fold,
};

use super::{
    calls::{Step, Verb},
    listing::Listing,
    report::{failure, worded},
};

/// Which control an action is meant for.
enum Aim {
    /// As the caller saw it. A number that has come to mean something else is not acted on.
    Listed {
        number: u32,
        seen: Identity,
        index: Option<u32>,
    },
    Named(String),
}

impl Aim {
    fn listed(number: u32, listing: &Listing) -> Result<Self, String> {
        let unknown = || format!("There is no element {number} in the lists that you got. Call `observe` again.");
        let (seen, index) = listing.meaning(number).ok_or_else(unknown)?;
        Ok(Self::Listed { number, seen, index })
    }

    fn on<'a>(&self, screen: &'a Screen, needed: Option<Ability>) -> Result<&'a Element, String> {
        match self {
            Self::Listed { number, seen, index } => {
                let is_same = |now: &&Element| Identity { index: seen.index, ..now.identity() } == *seen;
                index.and_then(|index| screen.element(index)).filter(is_same).ok_or_else(|| {
                    format!("Element {number}, \"{}\", has gone or changed since you saw it. Choose again.", seen.label)
                })
            }
            Self::Named(name) => only_one_called(name, screen, needed),
        }
    }
}

fn only_one_called<'a>(name: &str, screen: &'a Screen, needed: Option<Ability>) -> Result<&'a Element, String> {
    let plain = |label: &str| fold(label).trim_end_matches([':', '*', ' ']).to_owned();
    let is_usable = |element: &Element| needed.map_or(!element.abilities.is_empty(), |needed| element.can(needed));
    let found: Vec<&Element> =
        screen.elements.iter().filter(|e| is_usable(e) && plain(&e.label) == plain(name)).collect();
    let Some((first, others)) = found.split_first() else {
        return Err(format!("No control for this action is called \"{name}\". Choose one by its number."));
    };
    // Several links are no ambiguity if they all lead to the same other page.
    let href = &first.hints.href;
    let leads_away = href.starts_with("http") && !href.contains('#') && *href != screen.place;
    if others.iter().all(|other| leads_away && other.hints.href == *href && other.context.row == first.context.row) {
        return Ok(first);
    }
    Err(format!("{} controls are called \"{name}\". Choose one by its number.", found.len()))
}

/// One of the caller's actions.
struct Choice {
    decision: Decision,
    target: Option<Aim>,
    drop: Option<Aim>,
    option: Option<String>,
}

impl Choice {
    fn new(act: &Step, listing: &Listing, task: &Task) -> Result<Self, String> {
        let needs = |what: &str| format!("This action needs `{what}`.");
        let named = |name: &String, kind: &str, known: bool| match known {
            true => Ok(TextChoice::Known(name.clone())),
            false => Err(format!(
                "The server has no {kind} called \"{name}\" for this place. It is named when the server starts, with \
                 --{kind} and with --allow-site or --allow-app."
            )),
        };
        let verb = act.action.ok_or("Give an `action`, such as click or type.")?;
        let target = match (verb, act.index, act.name.as_ref().filter(|name| !name.trim().is_empty())) {
            (Verb::PressKey | Verb::GoBack | Verb::Wait | Verb::ScrollUp | Verb::ScrollDown, None, None) => None,
            (Verb::PressKey | Verb::GoBack | Verb::Wait, ..) => {
                return Err("This action takes no `index` or `name`. A key goes to the focused control.".into());
            }
            (_, Some(number), None) => Some(Aim::listed(number, listing)?),
            (_, None, Some(name)) => Some(Aim::Named(name.clone())),
            _ => return Err("This action needs `index` or `name`, and not both.".into()),
        };
        // Nobody has rated the risk: the gate's own rules decide.
        let mut decision = Decision::certain(Operation::Blocked);
        let (mut drop, mut option) = (None, None);
        decision.operation = Some(match verb {
            Verb::Click => Operation::Click,
            Verb::RightClick => Operation::RightClick,
            Verb::Hover => Operation::Hover,
            Verb::ScrollUp => Operation::ScrollUp,
            Verb::ScrollDown => Operation::ScrollDown,
            Verb::GoBack => Operation::GoBack,
            Verb::Wait => Operation::Wait,
            Verb::Type => {
                decision.text = Some(match (&act.text, &act.secret) {
                    (Some(text), None) => TextChoice::Literal(text.clone()),
                    (None, Some(name)) => named(name, "secret", task.secrets.contains_key(name))?,
                    _ => return Err("Typing needs either `text` or `secret`.".into()),
                });
                Operation::TypeText
            }
            Verb::Select => {
                option = Some(act.option.clone().ok_or_else(|| needs("option"))?);
                Operation::Select
            }
            Verb::PressKey => {
                decision.key = Some(act.key.clone().ok_or_else(|| needs("key"))?);
                Operation::PressKey
            }
            Verb::Upload => {
                let name = act.file.as_ref().ok_or_else(|| needs("file"))?;
                decision.text = Some(named(name, "file", task.files.contains_key(name))?);
                Operation::Upload
            }
            Verb::Drag => {
                drop = Some(Aim::listed(act.to.ok_or_else(|| needs("to"))?, listing)?);
                Operation::Drag
            }
        });
        Ok(Self { decision, target, drop, option })
    }

    fn on(&self, screen: &Screen) -> Result<Decision, String> {
        let needed = match self.decision.operation {
            Some(Operation::TypeText) => Some(Ability::Type),
            Some(Operation::Select) => Some(Ability::Select),
            Some(Operation::Upload) => Some(Ability::Upload),
            _ => None,
        };
        let target = self.target.as_ref().map(|aim| aim.on(screen, needed)).transpose()?;
        let drop = self.drop.as_ref().map(|aim| aim.on(screen, None)).transpose()?;
        let index = |element: &Element| element.index;
        let decision = Decision { target: target.map(index), drop: drop.map(index), ..self.decision.clone() };
        let Some((wanted, list)) = self.option.as_ref().zip(target) else { return Ok(decision) };
        let fits = |at: &usize| !list.options[*at].disabled && fold(&list.options[*at].label) == fold(wanted);
        match (0..list.options.len()).filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(Decision { option: Some(only as u32), ..decision }),
            [] => Err(format!("\"{}\" offers no option \"{wanted}\". If it lists none, click it open.", list.label)),
            _ => Err(format!("\"{}\" has several options called \"{wanted}\". Use `run` and say which.", list.label)),
        }
    }

    /// Whether it makes sense on a page or in a dialog that the caller has not seen. A number does not.
    fn foresees_a_new_screen(&self) -> bool {
        matches!(self.target, Some(Aim::Named(_))) || self.decision.operation == Some(Operation::Wait)
    }
}

/// Why an action failed, if it did.
pub fn trouble(past: &Past) -> Option<String> {
    let refused_write = past.evidence.writes.iter().find(|write| write.is_refused()).map(|write| {
        let cause = write.status.map(|status| format!("HTTP {status}")).or_else(|| write.error.clone());
        format!("The request {} {} failed ({}).", write.method, write.url, cause.unwrap_or_default())
    });
    past.refused.clone().or(refused_write).or_else(|| failure(past.evidence.arrival.as_ref()?))
}

pub struct Script {
    choices: Vec<Choice>,
    /// For each action so far, the title of the dialog that was open when it was chosen.
    dialogs: Vec<Option<String>>,
    /// Why it stopped early. It is shared, because the run takes the script.
    pub stopped: Rc<RefCell<Option<String>>>,
}

impl Script {
    pub fn new(steps: &[Step], listing: &Listing, task: &Task) -> Result<Self, String> {
        let choice = |(step, number): (&Step, usize)| {
            Choice::new(step, listing, task)
                .map_err(|why| if steps.len() > 1 { format!("Nothing was done. Action {number}: {why}") } else { why })
        };
        let choices = steps.iter().zip(1..).map(choice).collect::<Result<_, _>>()?;
        Ok(Self { choices, dialogs: Vec::new(), stopped: Rc::default() })
    }

    /// The labels of the controls that the actions are meant for.
    pub fn target_names(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().flat_map(|choice| choice.target.iter().chain(&choice.drop)).map(|aim| match aim {
            Aim::Listed { seen, .. } => seen.label.as_str(),
            Aim::Named(name) => name.as_str(),
        })
    }

    fn next(&mut self, turn: &Turn) -> Result<Decision, String> {
        let (screen, at) = (turn.screen, turn.history.len());
        let choice = self.choices.get(at).ok_or("All actions are done.")?;
        let dialog = screen.dialog.as_ref().map(|dialog| dialog.title.clone());
        self.dialogs.truncate(at);
        if let Some(last) = turn.history.last() {
            let error = last.evidence.messages.iter().find(|message| message.kind == MessageKind::Error);
            if let Some(why) =
                trouble(last).or_else(|| error.map(|error| format!("The page shows an {}", worded(error))))
            {
                return Err(why);
            }
            if !choice.foresees_a_new_screen() {
                if last.place != screen.place || last.evidence.arrival.is_some() {
                    return Err("Another page came up.".into());
                }
                if dialog.is_some() && self.dialogs.last() != Some(&dialog) {
                    return Err("A dialog opened.".into());
                }
            }
        }
        self.dialogs.push(dialog);
        choice.on(screen)
    }
}

impl Decider for Script {
    fn name(&self) -> &'static str {
        "caller"
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        let next = self.next(turn);
        self.stopped.replace(next.as_ref().err().cloned());
        next.unwrap_or_else(|note| Decision { note: Some(note), ..Decision::certain(Operation::Blocked) })
    }
}
