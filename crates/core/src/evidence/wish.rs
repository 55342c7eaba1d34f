//! What a goal wants to be left with. Only so much of it is read as is needed to weigh a claim of done.

use crate::{
    gate::{Class, meaning},
    run::quotations,
    text::{fold, words},
};

/// Verbs that name an input and not a result. The goal is met once the input is made.
const LITERAL_VERBS: [&str; 13] =
    ["click", "press", "tap", "open", "show", "choose", "select", "pick", "type", "enter", "tick", "check", "fill"];
/// Verbs of change that the gate has no need to know.
const CHANGING_VERBS: [&str; 6] = ["rename", "mark", "turn", "correct", "fix", "give"];
const NEGATIONS: [&str; 9] = ["not", "don", "dont", "without", "never", "nicht", "ohne", "sans", "sin"];
/// The starts of the words for saving and sending.
const SAVING: [&str; 9] = ["sav", "submit", "send", "appl", "confirm", "speicher", "enregistr", "guard", "envi"];
const NOT_SAVING: [&str; 7] = ["保存しない", "保存せず", "送信しない", "送信せず", "不要保存", "不保存", "不要提交"];

#[derive(Debug, Clone, Default)]
pub(crate) struct Wish {
    /// Edits count only once they are saved.
    pub saved: bool,
    /// The verb of its last clause, unless that only names an input, as "click" does.
    last_verb: Option<String>,
    /// Set if it orders a payment, a deletion or a message, for which looking around is not enough.
    pub order: Option<Class>,
    /// A sign-in form may be the right place to end.
    pub about_signing_in: bool,
}

impl Wish {
    pub fn of(goal: &str) -> Self {
        let unquoted = quotations(goal).into_iter().fold(goal.to_owned(), |rest, quoted| rest.replace(quoted, ""));
        let goal = fold(&unquoted);
        let all: Vec<&str> = words(&goal).collect();
        let about_signing_in = meaning::is_about_signing_in(&goal);
        if forbids_saving(&goal, &all) {
            return Self { about_signing_in, ..Self::default() };
        }
        let without_literals = all.iter().copied().filter(|word| !LITERAL_VERBS.contains(word)).collect::<Vec<_>>();
        let clause_starts: Vec<&str> = (0..all.len())
            .filter(|&at| at == 0 || matches!(all[at - 1], "and" | "then" | "please"))
            .map(|at| all[at])
            .collect();
        let is_literal = |verb: &&str| LITERAL_VERBS.contains(verb) || matches!(*verb, "then" | "please" | "go");
        let names_saving = all.iter().any(|word| matches!(*word, "save" | "submit"));
        let changes = meaning::asks_for_a_change(&without_literals.join(" "))
            || clause_starts.iter().any(|verb| CHANGING_VERBS.contains(verb));
        let saved = names_saving || (changes && !clause_starts.iter().all(is_literal));
        let order = meaning::opening_order(&goal);
        let last_verb = clause_starts.last().filter(|verb| !is_literal(verb)).map(|&verb| verb.to_owned());
        Self { saved, last_verb, order, about_signing_in }
    }

    /// Whether a question that the button `pressed` brought up must be answered too.
    pub fn needs_confirming(&self, pressed: &str) -> bool {
        let is_its_button = |verb: &str| words(&fold(pressed)).any(|word| word == verb);
        self.last_verb.as_deref().is_some_and(|verb| self.saved || self.order.is_some() || is_its_button(verb))
    }
}

/// "Don't save" forbids it. "Don't add a phone number" does not.
fn forbids_saving(goal: &str, words: &[&str]) -> bool {
    let is_saving = |word: &&str| SAVING.iter().any(|start| word.starts_with(start));
    let negates = |at: usize| NEGATIONS.contains(&words[at]) && words[at + 1..].iter().take(3).any(is_saving);
    (0..words.len()).any(negates) || NOT_SAVING.iter().any(|phrase| goal.contains(phrase))
}

#[cfg(test)]
mod tests {
    use super::Wish;

    #[test]
    fn a_change_must_be_saved_unless_the_goal_only_names_inputs_or_forbids_it() {
        for (goal, saved) in [
            ("Make tom a superuser", true),
            ("Rename the project to Atlas", true),
            ("Change my country to Canada, but don't add a phone number", true),
            ("Type Mo into Nickname and save", true),
            ("Type \"please save me\" into Nickname", false),
            ("Choose Canada in the list", false),
            ("Click Add item and type Milk", false),
            ("Set the city to Leeds but do not save", false),
            ("Update the title without saving", false),
        ] {
            assert_eq!(Wish::of(goal).saved, saved, "{goal}");
        }
    }
}
