//! What an intent's fields suggest about a record whose kind the goal does not say.

use super::{address::last_part, name::Name, scene::Scene};
use crate::language::Word;

impl<'a> Scene<'a> {
    /// Whether the record is a person, by the name or by a field such as "email".
    pub fn seeks_person(&self) -> bool {
        self.record().is_some_and(|it| {
            it.is_person() && !self.seeks_goods() || self.fields().any(|field| field.means("personal"))
        })
    }

    /// Whether the record is something for sale, by a field such as "price".
    pub fn seeks_goods(&self) -> bool {
        self.fields().any(|field| field.means("of_goods"))
    }

    /// "The description", on a run that began at issue 7, is that and not its project's.
    pub fn is_of_first_record(&self) -> bool {
        let first = self.turn.history.first().map_or(&self.view.screen.place, |past| &past.place);
        let is_common = |word: &Word| ["body", "name", "title", "remark"].iter().any(|it| word.means(it));
        last_part(first).words.iter().any(|word| word.number().is_some())
            && self.fields().any(|field| matches!(&field.words[..], [word] if is_common(word)))
    }

    /// Whether the kind is several words that nothing on the screen has together.
    pub fn lacks_its_kind(&self) -> bool {
        let kind = &self.intent.kind;
        let labels = self.view.controls.iter().flat_map(|it| it.entries().iter().chain([&it.name]));
        kind.words.len() > 1 && !labels.chain([&self.topic]).any(|text| kind.fit(text).is_full())
    }

    fn fields(&self) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.intent.settings.iter().flat_map(|it| it.ways.first()).map(|way| &way.field)
    }
}
