//! What a clause asks of an application that keeps lists of records.

use super::name::Name;
use crate::language::Shape;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    Open,
    Search,
    Filter,
    Sort,
    /// A numbered page of a list.
    Turn,
    Set,
    Create,
    /// A verb of the application on records, such as "archive".
    Invoke,
    SignIn,
}

/// One reading of a clause. Where the words allow several, the screen decides among them.
#[derive(Debug, Clone, Default)]
pub struct Intent {
    pub aim: Aim,
    pub verb: Name,
    /// The noun for the records, such as "customer".
    pub kind: Name,
    /// Empty when the clause is about whatever is open.
    pub records: Vec<Record>,
    /// Where the records are kept, such as "the website repository".
    pub places: Vec<Name>,
    /// The nouns for those places, such as "repository".
    pub place_kinds: Vec<Name>,
    pub settings: Vec<Setting>,
    /// What is searched for or sorted by, who signs in, the part of a record that is opened, or the "shipped" of
    /// "mark it as shipped".
    pub object: Name,
    /// A sort puts the greatest first.
    pub is_falling: bool,
    /// A sort is by date, and names no column.
    pub is_by_date: bool,
    /// The clause says "my", so it may be about the user's own account.
    pub is_mine: bool,
    /// The page to open belongs to the record at hand, so it is not looked for elsewhere.
    pub is_of_this: bool,
    /// The verb is for every row that has the settings' values, as in "archive all paid orders".
    pub is_for_all: bool,
    /// The place in the list of the row to open, from 1, or -1 for the last.
    pub nth: Option<i32>,
}

#[derive(Debug, Clone, Default)]
pub struct Record {
    pub name: Name,
    /// The words only describe it, as in "the issue about dark mode".
    pub described: bool,
}

impl Intent {
    /// Whether the place has to be gone to, since it is no value for a field.
    pub fn is_only_place(&self, place: &Name) -> bool {
        let is_folder = (self.kind.means("folder") || self.kind.means("file"))
            && self.place_kinds.iter().any(|it| it.means("folder"));
        is_folder || self.settings.iter().flat_map(|it| &it.ways).all(|way| way.value.ids != place.ids)
    }
}

impl Record {
    pub fn is_person(&self) -> bool {
        let words = &self.name.words;
        words.len() == 2 && words.iter().all(|word| word.proper && word.shape == Shape::Letters && !word.glued)
            || self.name.text.contains('@')
    }
}

/// A value for a field.
#[derive(Debug, Clone, Default)]
pub struct Setting {
    /// Each way to divide its words. "Bug label" and "label bug" both give the value "bug".
    pub ways: Vec<Way>,
    /// So many of the last ways only guess at the field, and count when the others fit nothing.
    pub guesses: usize,
    pub change: Change,
    /// "Called …": it goes into the field that names the record, whatever that field's label.
    pub is_title: bool,
    /// Its words are a whole sentence, which only a box has as its label.
    pub is_label: bool,
    /// In a filter, how the field is compared with the value: a concept of the word lists.
    pub comparison: Option<&'static str>,
    /// "At least 5" takes in 5, and "over 5" does not.
    pub is_inclusive: bool,
}

/// Either may be empty: "private" names no field, and "clear the notes" no value.
#[derive(Debug, Clone, Default)]
pub struct Way {
    pub field: Name,
    pub value: Name,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Change {
    #[default]
    Put,
    /// The field's other values stay.
    Add,
    Remove,
    /// The value goes at the end of the field's text.
    Append,
    /// The value is added to the field's number.
    Raise,
    Lower,
}

impl Setting {
    pub fn of(field: Name, value: Name) -> Self {
        Self { ways: vec![Way { field, value }], ..Self::default() }
    }

    /// Adds the guess that its value belongs in a field of that name.
    pub fn guess(&mut self, field: &str) {
        let Some(value) = self.ways.first().map(|way| way.value.clone()) else { return };
        self.ways.push(Way { field: Name::implied(field), value });
        self.guesses += 1;
    }

    /// Whether its words can be divided in so many ways that each is a guess.
    pub fn is_loose(&self) -> bool {
        self.ways.len() - self.guesses > 3
    }

    /// Its words, for a note.
    pub fn wording(&self) -> String {
        let way = self.ways.first().cloned().unwrap_or_default();
        if way.field.is_empty() { way.value.text } else { way.field.text }
    }
}
