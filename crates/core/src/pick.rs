//! An action that a person chose, to continue a run that was handed back. The gate judges it like any other.

use serde::{Deserialize, Serialize};

use crate::{
    decision::{Decision, Operation, TextChoice},
    screen::{Element, Identity, Screen},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PickedAction"))]
pub struct Pick {
    pub operation: Operation,
    /// The control as the person saw it.
    pub target: Identity,
    /// What to type or upload.
    pub text: Option<TextChoice>,
    /// The label of the option to select.
    pub option: Option<String>,
}

impl Pick {
    /// The decision that it stands for on a fresh screen. If the control is not clearly there, the decision abstains.
    pub fn on(&self, screen: &Screen) -> Decision {
        let Some((target, option)) = self.find(screen) else {
            let note = format!(
                "\"{}\" has changed or gone since you picked it, or cannot be told from another. Pick again.",
                self.option.as_ref().unwrap_or(&self.target.label)
            );
            return Decision { note: Some(note), ..Decision::certain(Operation::Blocked) };
        };
        Decision { target: Some(target), option, text: self.text.clone(), ..Decision::certain(self.operation) }
    }

    /// The control's index now, and the position of the option if one is to be selected.
    fn find(&self, screen: &Screen) -> Option<(u32, Option<u32>)> {
        let Identity { index, role, label, context } = &self.target;
        let is_alike = |element: &&Element| (&element.role, &element.label, &element.context) == (role, label, context);
        // A fresh look may renumber the controls, so the number only tells apart those that read the same.
        let element = match screen.elements.iter().filter(is_alike).collect::<Vec<_>>()[..] {
            [only] => only,
            ref several => *several.iter().find(|element| element.index == *index)?,
        };
        let Some(wanted) = &self.option else { return Some((element.index, None)) };
        let mut fitting = element.options.iter().zip(0..).filter(|(option, _)| option.label == *wanted);
        let (_, position) = fitting.next().filter(|_| fitting.next().is_none())?;
        Some((element.index, Some(position)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screen::Context;

    fn archive(index: u32, row: &str) -> Element {
        let context = Context { row: row.into(), ..Context::default() };
        Element { index, label: "Archive".into(), context, ..Element::default() }
    }

    #[test]
    fn a_pick_follows_its_row_and_never_takes_the_row_that_got_its_number() {
        let target = archive(1, "A-1041").identity();
        let pick = Pick { operation: Operation::Click, target, text: None, option: None };
        let on = |elements| pick.on(&Screen { elements, ..Screen::default() });
        assert_eq!(on(vec![archive(1, "A-1040"), archive(2, "A-1041")]).target, Some(2));
        let gone = on(vec![archive(1, "A-1042")]);
        assert_eq!((gone.operation, gone.target), (Some(Operation::Blocked), None));
    }
}
