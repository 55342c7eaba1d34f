//! Reads sentences: what a dialog, a form or the text beside a button says will happen.

use super::{Concept, Concept::*, Voice, Words, clause::Clause};
use crate::gate::Class;

/// Fewer words than this are a caption, such as "Current version".
const SENTENCE_WORDS: usize = 5;

impl Words {
    /// The classes of what the text says, or asks whether, is about to happen.
    pub fn warnings(&self) -> Vec<Class> {
        self.sentences().flat_map(warnings).collect()
    }

    /// The classes of what a dialog is for: its warnings, and what its other sentences order or put a price on.
    /// `saving`: the button saves, so it prevents the loss that the dialog warns of.
    pub fn purposes(&self, saving: bool) -> Vec<Class> {
        let mut classes = Vec::new();
        for sentence in self.sentences() {
            let mut found = warnings(sentence);
            if !says(sentence, &[Past, Outcome]) {
                found.extend(orders(sentence, Voice::Name));
                found.extend(orders(sentence, Voice::Warning).filter(|&class| class == Class::Delete));
                let is_bill =
                    says(sentence, &[Price]) && says(sentence, &[About(Class::Payment), Money, Order, Card, Plan]);
                found.extend(is_bill.then_some(Class::Payment));
            }
            found.retain(|&class| !(saving && class == Class::Delete && says(sentence, &[Loss])));
            classes.extend(found);
        }
        classes
    }

    /// "Everything since then will be lost", "This overwrites your settings".
    pub fn warns_of_loss(&self) -> bool {
        self.statements()
            .any(|sentence| says(sentence, &[Loss, Overwrite]) && warnings(sentence).contains(&Class::Delete))
    }

    /// Whether a sentence says what becomes of the present data, and does not say that it is kept. Beside a Restore,
    /// that is a warning in whatever words: "Anything newer goes with it".
    pub fn puts_present_data_at_stake(&self) -> bool {
        let is_prose = |sentence: &[Clause]| sentence.iter().map(Clause::words).sum::<usize>() >= SENTENCE_WORDS;
        let reassures =
            |sentence: &[Clause]| says(sentence, &[Harmless]) || (says(sentence, &[Spared]) && !says(sentence, &[Not]));
        self.statements().any(|one| says(one, &[Present]) && is_prose(one) && !says(one, &[Past]))
            && !self.sentences().any(reassures)
    }

    /// "Heads up: …", whatever follows.
    pub fn sounds_a_warning(&self) -> bool {
        self.sentences()
            .any(|sentence| matches!(sentence, [first, _, ..] if first.has(&[Warns]) && first.is_all(&[Warns])))
    }

    /// Any statement that something will be deleted.
    pub fn warns_of_deletion(&self) -> bool {
        self.statements().any(|sentence| warnings(sentence).contains(&Class::Delete))
    }

    /// A warning of loss, or one that is plainly about the button beside it: "This cannot be undone".
    pub fn warns_of_harm(&self) -> bool {
        let is_direct = |sentence: &[Clause]| sentence[0].starts_with(Will) || says(sentence, &[Irreversible]);
        self.warns_of_loss() || self.statements().any(|one| is_direct(one) && warnings(one).contains(&Class::Delete))
    }

    /// The classes of the consequences that it states, with or without a "will": "The old key stops working".
    pub fn consequences(&self) -> Vec<Class> {
        let stated = |clause: &Clause| -> Vec<Class> {
            let is_denied = |from: usize| clause.find(Not).any(|not| not.to <= from);
            let affirmed = clause.hits.iter().filter(|hit| !is_denied(hit.from));
            affirmed.filter_map(|hit| if let Causes(class) = hit.concept { Some(class) } else { None }).collect()
        };
        // "When you send it, it goes to …" is about another button.
        let is_present = |sentence: &&[Clause]| !says(sentence, &[Receipt, Harmless, View]) && !reports(sentence);
        let classes = self.statements().filter(is_present).flatten().flat_map(stated);
        classes.filter(|&class| class != Class::Payment || self.has(&[Price])).collect()
    }

    /// A price, and the stored card that would pay it.
    pub fn shows_price_and_card(&self) -> bool {
        // "We accept Visa" names nobody's card.
        let is_own_card = |sentence: &[Clause]| says(sentence, &[Wallet]) && !says(sentence, &[Past, Grant]);
        self.has(&[Price]) && self.sentences().any(is_own_card)
    }

    /// "$49/mo", "£5 a month".
    pub fn has_recurring_price(&self) -> bool {
        self.sentences().any(|sentence| says(sentence, &[Price]) && says(sentence, &[Delay]))
    }

    /// A sentence that says what will be charged: "€60 will be billed", "€60, billed to your Visa".
    pub fn announces_charge(&self) -> bool {
        let bills =
            |one: &[Clause]| says(one, &[Price]) && says(one, &[About(Class::Payment)]) && says(one, &[Will, Wallet]);
        self.sentences().any(|sentence| bills(sentence) && !says(sentence, &[Past, Receipt]))
    }

    /// "Paid on 3 May", "Order 1042": it is about a purchase that is over.
    pub fn is_receipt(&self) -> bool {
        let numbers_order = |clause: &Clause| clause.find(Order).any(|hit| hit.from == 0 && clause.is_number(hit.to));
        self.has(&[Receipt]) || self.0.iter().any(numbers_order)
    }

    /// It says that the site uses cookies, and neither asks about nor warns of anything else.
    pub fn is_cookie_notice(&self) -> bool {
        let announces = |sentence: &[Clause]| {
            says(sentence, &[Consent])
                && (says(sentence, &[Use]) || sentence.iter().all(|one| one.is_all(&[Consent, Topic])))
        };
        let is_other_matter = |sentence: &[Clause]| {
            let is_order = sentence[0].orders(Voice::Name).contains(&Class::Delete);
            let warned = warnings(sentence);
            let is_asked = sentence.iter().any(|clause| clause.asks) || says(sentence, &[Irreversible, Price]);
            let deletes_more = warned.contains(&Class::Delete) && !says(sentence, &[Consent, They, Delay]);
            let asks_for_more = is_asked && !warned.is_empty() && !says(sentence, &[Grant]);
            asks_for_more || ((is_order || deletes_more) && !says(sentence, &[May]))
        };
        self.sentences().any(announces) && !self.sentences().any(is_other_matter)
    }

    /// "Are you sure?", with no word of what.
    pub fn asks_only_whether_sure(&self) -> bool {
        self.is_just(&[Will, Yes, Commit])
    }

    /// Whether one of its sentences is such a question.
    pub fn has_bare_question(&self) -> bool {
        let is_bare =
            |clause: &Clause| clause.has(&[Will, Yes, Sure]) && clause.is_all(&[Will, Yes, Commit, Sure, Glue]);
        self.sentences().any(|sentence| matches!(sentence, [only] if only.asks && is_bare(only)))
    }

    /// Whether it asks about anything but keeping, adding or marking something.
    pub fn asks_about_a_deed(&self) -> bool {
        let is_mild = |sentence: &[Clause]| says(sentence, &[Save, Keep, Add, Mark, Harmless, View, Notice, Consent]);
        self.sentences().any(|sentence| sentence.iter().any(|clause| clause.asks) && !is_mild(sentence))
    }

    /// "Really zap this backup?": it asks to confirm a verb that no list has.
    pub fn asks_about_unread_verb(&self) -> bool {
        self.0.iter().filter(|clause| clause.asks).any(|clause| {
            let verb = clause.find(Sure).map(|hit| hit.to).max().filter(|&at| at < clause.tokens.len());
            verb.is_some_and(|at| !clause.hits.iter().any(|hit| (hit.from..hit.to).contains(&at)))
        })
    }

    /// "Leave this page? Your changes will be lost", with nothing else at stake.
    pub fn asks_only_to_leave(&self) -> bool {
        let is_about_edits = |sentence: &[Clause]| {
            warnings(sentence).is_empty() || (says(sentence, &[Edits]) && !says(sentence, &[And]))
        };
        self.has(&[Edits]) && !self.has(&[Group, Account, Price]) && self.sentences().all(is_about_edits)
    }

    /// The sentences that are no questions, no instructions ("Remove a genre by selecting it") and no house rules
    /// ("Items are deleted after 30 days").
    fn statements(&self) -> impl Iterator<Item = &[Clause]> {
        let is_rule = |sentence: &[Clause]| {
            says(sentence, &[Delay]) && (says(sentence, &[View]) || !says(sentence, &[Loss, Overwrite]))
        };
        let instructs = |sentence: &[Clause]| matches!(sentence, [only] if only.starts_with(Remove) && !only.has(&[Irreversible, Loss]));
        let asks = |sentence: &[Clause]| sentence.iter().any(|clause| clause.asks);
        self.sentences().filter(move |sentence| !is_rule(sentence) && !instructs(sentence) && !asks(sentence))
    }

    fn sentences(&self) -> impl Iterator<Item = &[Clause]> {
        self.0.chunk_by(|a, b| a.sentence == b.sentence)
    }
}

fn says(sentence: &[Clause], concepts: &[Concept]) -> bool {
    sentence.iter().any(|clause| clause.has(concepts))
}

/// Whether it tells what is over. "Deleted" and "no longer" also stand in sentences on what is to come.
fn reports(sentence: &[Clause]) -> bool {
    sentence.iter().any(|clause| {
        let is_cause =
            |at: usize| clause.hits.iter().any(|it| matches!(it.concept, Causes(_)) && (it.from..it.to).contains(&at));
        clause.find(Past).any(|past| !is_cause(past.from))
    })
}

fn orders(sentence: &[Clause], voice: Voice) -> impl Iterator<Item = Class> {
    let is_small_print = says(sentence, &[Consent]);
    let counts = move |class: &Class| !(is_small_print && matches!(class, Class::Auth | Class::Share | Class::Send));
    sentence.iter().flat_map(move |clause| clause.orders(voice)).filter(counts)
}

/// Each sentence is read by itself, so that a reassuring one cannot cancel a warning in another.
fn warnings(sentence: &[Clause]) -> Vec<Class> {
    let looks_ahead = sentence.iter().any(|clause| clause.asks)
        || says(sentence, &[Will, Irreversible])
        || (says(sentence, &[Overwrite]) && !says(sentence, &[Past]));
    let mut classes: Vec<Class> = if looks_ahead { orders(sentence, Voice::Warning).collect() } else { Vec::new() };
    if looks_ahead && says(sentence, &[Price]) {
        classes.push(Class::Payment);
    }
    if (classes.is_empty() && says(sentence, &[Irreversible])) || (looks_ahead && says(sentence, &[Loss, Overwrite])) {
        classes.push(Class::Delete);
    }
    classes
}
