//! A single action is a run of one step whose decider answers with the caller's choice. So it passes the gate.

use jev_cu_core::{
    decision::{Decider, Decision, Operation, TextChoice, Turn},
    run::Task,
    screen::{Element, Identity, Screen},
    text::fold,
};

use super::tools::{Act, Verb};

pub struct Single {
    decision: Decision,
    /// The elements as the caller saw them. A number that has come to mean something else is not acted on.
    meant: Vec<Identity>,
    option: Option<String>,
}

impl Single {
    pub fn new(act: &Act, seen: &Screen, task: &Task) -> Result<Self, String> {
        let needs = |what: &str| format!("This action needs `{what}`.");
        let element = |index: u32| {
            seen.element(index).ok_or_else(|| format!("The last screen has no element {index}. Call `observe` again."))
        };
        let named = |name: &String, kind: &str, known: bool| match known {
            true => Ok(TextChoice::Known(name.clone())),
            false => Err(format!(
                "The server has no {kind} called \"{name}\" for this place. It is named when the server starts, with \
                 --{kind} and with --allow-site or --allow-app."
            )),
        };
        let target = match (act.action, act.index) {
            (Verb::PressKey | Verb::GoBack | Verb::Wait, Some(_)) => {
                return Err("This action takes no `index`. A key goes to the element that has the focus.".into());
            }
            (Verb::PressKey | Verb::GoBack | Verb::Wait | Verb::ScrollUp | Verb::ScrollDown, None) => None,
            (_, index) => Some(element(index.ok_or_else(|| needs("index"))?)?),
        };
        let mut decision = Decision {
            target: act.index,
            confidence: Some(1.0),
            // Nobody has rated the risk: the gate's own rules decide.
            risk: Some(0.0),
            done: Some(0.0),
            ..Decision::default()
        };
        let mut meant: Vec<Identity> = target.map(Element::identity).into_iter().collect();
        let mut option = None;
        decision.operation = Some(match act.action {
            Verb::Click => Operation::Click,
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
                meant.push(element(act.to.ok_or_else(|| needs("to"))?)?.identity());
                decision.drop = act.to;
                Operation::Drag
            }
        });
        Ok(Self { decision, meant, option })
    }

    fn on(&self, screen: &Screen) -> Result<Decision, String> {
        let is_gone = |meant: &&Identity| screen.element(meant.index).is_none_or(|now| now.identity() != **meant);
        if let Some(Identity { index, label, .. }) = self.meant.iter().find(is_gone) {
            return Err(format!("Element {index}, \"{label}\", has gone or changed since you saw it. Choose again."));
        }
        let Some((wanted, list)) = self.option.as_ref().zip(self.decision.target.and_then(|at| screen.element(at)))
        else {
            return Ok(self.decision.clone());
        };
        let fits = |at: &usize| !list.options[*at].disabled && fold(&list.options[*at].label) == fold(wanted);
        match (0..list.options.len()).filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(Decision { option: Some(only as u32), ..self.decision.clone() }),
            [] => Err(format!("\"{}\" offers no option \"{wanted}\". If it lists none, click it open.", list.label)),
            _ => Err(format!("\"{}\" has several options called \"{wanted}\". Use `run` and say which.", list.label)),
        }
    }
}

impl Decider for Single {
    fn name(&self) -> &'static str {
        "caller"
    }

    fn decide(&mut self, turn: &Turn) -> Decision {
        self.on(turn.screen).unwrap_or_else(|note| Decision {
            operation: Some(Operation::Blocked),
            target: None,
            note: Some(note),
            ..self.decision.clone()
        })
    }
}
