//! What a table's columns say about a filter: which field a bare value belongs to, and whether the filter holds.

use jev_cu_core::{address::page_of, screen::Ability};

use super::{
    intent::{Aim, Intent, Setting, Way},
    name::{Name, is_plural},
    pursuit::Pursuit,
    rows::{Cell, Row},
};
use crate::{
    language::Date,
    view::{Control, View},
};

/// Gives "the shipped orders" the field "Status", if that is the one column in which "shipped" stands.
pub fn name_fields(intents: &mut [Intent], rows: &[Row], pursuit: &mut Pursuit) {
    for setting in
        intents.iter_mut().filter(|it| it.aim == Aim::Filter || it.is_for_all).flat_map(|it| &mut it.settings)
    {
        respell(setting, rows, pursuit);
        // A number may stand in any column by chance.
        let is_wordy = |way: &&Way| way.value.text.contains(char::is_alphabetic) && setting.comparison.is_none();
        let Some(way) = setting.ways.first().filter(is_wordy) else { continue };
        let Some(&at) = way.value.ids.first() else { continue };
        let is_heading = |cell: &Cell| way.field.fit(&cell.heading).is_full();
        if !pursuit.columns.contains_key(&at) && !rows.iter().take(1).flat_map(Row::cells).any(is_heading) {
            pursuit.columns.extend(column_of(&way.value, rows).map(|heading| (at, heading.to_owned())));
        }
        let is_vague = way.field.words.iter().all(|word| word.weight() == 0.0 || !word.means("record"));
        if let Some(heading) = pursuit.columns.get(&at).filter(|_| is_vague) {
            setting.ways.push(Way { field: Name::implied(heading), value: way.value.clone() });
        }
    }
}

/// Gives "sort by date" and "sort by newest" the table's one column of dates, whatever its heading.
pub fn name_the_dates(intents: &mut [Intent], rows: &[Row], pursuit: &mut Pursuit) {
    for intent in intents.iter_mut().filter(|it| it.aim == Aim::Sort && it.is_by_date) {
        // A heading may gain words once the table is sorted by it.
        let is_sorting = pursuit.reading.is_some();
        let heading = pursuit.dates.take().filter(|_| is_sorting).or_else(|| heading_of_dates(rows));
        intent.object = heading.as_deref().map_or(intent.object.clone(), Name::implied);
        pursuit.dates = heading;
    }
}

fn heading_of_dates(rows: &[Row]) -> Option<String> {
    let row = rows.iter().find(|row| row.cells().len() > 1 && !row.members[0].el.states.navigation)?;
    let is_dated = |cell: &&Cell| Date::within(&cell.text).is_some() && cell.text.words.len() <= 9;
    let mut dated = row.cells().iter().filter(is_dated);
    dated.next().filter(|_| dated.next().is_none()).map(|cell| cell.heading.source.clone())
}

/// A filter that compares letter by letter finds no "Oak" for "oaks".
fn respell(setting: &mut Setting, rows: &[Row], pursuit: &mut Pursuit) {
    let is_plain = |way: &&mut Way| !way.value.is_specific() && way.value.words.len() == 1;
    for way in setting.ways.iter_mut().filter(is_plain).filter(|_| setting.comparison.is_none()) {
        let (Some(&at), [word]) = (way.value.ids.first(), &way.value.words[..]) else { continue };
        let is_it = |cell: &&Cell| matches!(&cell.text.words[..], [own] if own.text == word.text || is_plural(word) && own.stem == word.stem);
        if let Some(cell) = rows.iter().flat_map(Row::cells).find(is_it) {
            pursuit.spellings.entry(at).or_insert_with(|| cell.text.source.clone());
        }
        if let Some(spelling) = pursuit.spellings.get(&at) {
            way.value = Name { ids: way.value.ids.clone(), ..Name::implied(spelling) };
        }
    }
}

/// Whether the row has the setting's value in the column that the setting names.
pub fn shows(setting: &Setting, row: &Row) -> bool {
    let has_it = |way: &Way| {
        row.cells().iter().any(|cell| way.field.fit(&cell.heading).is_exact() && way.value.equals(&cell.text))
    };
    setting.ways.iter().any(has_it)
}

fn column_of<'r>(value: &Name, rows: &'r [Row]) -> Option<&'r str> {
    let cells = rows.iter().flat_map(Row::cells).filter(|cell| value.equals(&cell.text));
    let mut headings = cells.map(|cell| cell.heading.source.as_str());
    headings.next().filter(|first| !first.is_empty() && headings.all(|other| other == *first))
}

/// Whether every row has the setting's value, where a column shows it in at least one.
pub fn all_show(setting: &Setting, rows: &[Row]) -> Option<bool> {
    let contains = setting.comparison == Some("contains");
    (contains || setting.comparison.is_none()).then_some(())?;
    setting.ways.iter().filter(|way| !way.field.is_empty() && !way.value.ids.is_empty()).find_map(|way| {
        let value = way.value.text.to_lowercase();
        // A row of arrows or of filters has no more than a caption.
        let is_record = |row: &&Row| row.cells().len() < 3 || row.cells()[1..].iter().any(|cell| !cell.text.is_empty());
        let column = || {
            rows.iter().filter(is_record).flat_map(Row::cells).filter(|cell| way.field.fit(&cell.heading).is_exact())
        };
        let has_it = |cell: &Cell| {
            [&cell.text.source, &cell.rest].iter().any(|it| it.to_lowercase().contains(&value) || it.ends_with('…'))
        };
        column()
            .any(|cell| if contains { has_it(cell) } else { way.value.equals(&cell.text) })
            .then(|| column().all(has_it))
    })
}

/// "The districts table" is not this table's column "district", whose controls keep to the page at hand.
pub fn is_column_of_its_name(intent: &Intent, view: &View, control: &Control) -> bool {
    let ([name, table], Aim::Open) = (&intent.kind.words[..], intent.aim) else { return false };
    let is_heading =
        |it: &Control| it.el.states.heading && matches!(&it.name.words[..], [word] if word.stem == name.stem);
    let href = &control.el.hints.href;
    let stays = control.el.can(Ability::Select) || !href.is_empty() && page_of(href) == page_of(&view.screen.place);
    table.text == "table" && stays && view.controls.iter().any(is_heading)
}
