//! Reads a figure or a cell from a control's row, so that rows can be compared.

use super::Match;
use crate::{
    language::{Date, Measure, Shape, Tag, Text, Word, likeness, overlap},
    view::Control,
    work::Work,
};

/// The place of the one member with the most or the least. Every member has to show the measure.
pub fn extreme(work: &Work, word: &Word, nouns: &[usize], pool: &[Match]) -> Option<usize> {
    let (measure, sign) = word.find(|tag| match tag {
        Tag::Most(measure) => Some((measure, 1.0)),
        Tag::Least(measure) => Some((measure, -1.0)),
        _ => None,
    })?;
    let column = column(work, nouns);
    let value = |found: &Match| {
        let text = Text::new(&format!("{} ; {}", found.control.el.label, found.control.el.context.row));
        let in_column =
            cell(&column, found.control).and_then(|cell| Text::new(cell).words.iter().find_map(Word::number));
        in_column.or_else(|| measured(work, measure, nouns, &text)).map(|value| value * sign)
    };
    let values: Vec<f64> = pool.iter().map(value).collect::<Option<_>>()?;
    let best = values.iter().copied().reduce(f64::max)?;
    let mut places = (0..values.len()).filter(|&place| values[place] == best);
    places.next().filter(|_| places.next().is_none())
}

/// The cells of each line that may head a table, with those of the rows below it.
pub fn tables<'a>(work: &Work<'a>) -> impl Iterator<Item = (Vec<&'a str>, Vec<Vec<&'a str>>)> + use<'a> {
    let lines = &work.view.lines;
    let cells = |line: &&'a str| line.split('\t').map(str::trim).collect::<Vec<_>>();
    // A last column of buttons often has no heading. Any other extra cell may have shifted the columns.
    let has_only_buttons = |cell: &&str| {
        let first = Text::new(cell).words.into_iter().find(|word| !word.is_mark());
        first.is_none_or(|word| word.verb().is_some() || word.means("open") || word.means("more"))
    };
    (0..lines.len()).filter(move |&at| lines[at].contains('\t')).map(move |at| {
        let heading = cells(&lines[at]);
        let fits = |row: &Vec<&str>| row.get(heading.len()..).is_some_and(|extra| extra.iter().all(has_only_buttons));
        let rows = lines[at + 1..].iter().map(cells).take_while(fits).collect();
        (heading, rows)
    })
}

/// The table's rows, each up to its cell under the heading that `nouns` name. It is empty if there is no such table.
pub fn column<'a>(work: &Work<'a>, nouns: &[usize]) -> Vec<Vec<&'a str>> {
    let under = |least: f32| {
        let is_named = |cell: &&str| overlap(&work.goal.text, nouns, &Text::new(cell)).precision > least;
        tables(work).find_map(|(heading, rows)| {
            let at = heading.iter().position(is_named).filter(|_| !rows.is_empty())?;
            Some(rows.iter().map(|row| row[..=at].to_vec()).collect())
        })
    };
    if nouns.is_empty() { Vec::new() } else { under(0.99).or_else(|| under(0.0)).unwrap_or_default() }
}

/// The last cell of the one row of `column` that the control stands in.
pub fn cell<'a>(column: &[Vec<&'a str>], control: &Control) -> Option<&'a str> {
    let own = format!(" {} {} ", control.el.label, control.el.context.row);
    let is_its = |row: &&Vec<&str>| row.iter().all(|cell| cell.is_empty() || own.contains(&format!(" {cell} ")));
    let mut cells = column.iter().filter(is_its).filter_map(|row| row.last().copied());
    let cell = cells.next()?;
    cells.all(|other| other == cell).then_some(cell)
}

/// The figure that stands beside one of `nouns` in the control's row, or else the row's only price.
pub fn figure_in_row(work: &Work, nouns: &[usize], is_price: bool, control: &Control) -> Option<String> {
    let row = control.row();
    let names_it = !overlap(&work.goal.text, nouns, row).covered.is_empty();
    let has_one_price = row.words.iter().filter(|word| word.means("currency")).count() == 1;
    let says_price = nouns.iter().all(|&id| work.word(id).means("money")) && (is_price || !nouns.is_empty());
    let measure = if names_it { Measure::Number } else { (says_price && has_one_price).then_some(Measure::Price)? };
    measured(work, measure, nouns, row).map(|figure| figure.to_string())
}

fn measured(work: &Work, measure: Measure, nouns: &[usize], text: &Text) -> Option<f64> {
    let words = &text.words;
    let figures = || (0..words.len()).filter(|&at| words[at].shape == Shape::Number);
    let beside = |test: &dyn Fn(&Word) -> bool| {
        let holds = |at: Option<usize>| at.and_then(|at| words.get(at)).is_some_and(test);
        let before = |at: usize| at.checked_sub(if at > 0 && words[at - 1].text == ":" { 2 } else { 1 });
        figures()
            .find(|&at| holds(before(at)))
            .filter(|&at| words[at].glued || !holds(Some(at + 1)))
            .or(figures().find(|&at| holds(Some(at + 1))))
            .and_then(|at| words[at].number())
    };
    let counted = |unit: &str| {
        words.iter().enumerate().find_map(|(at, word)| {
            let (digits, rest) = word.text.split_at(word.text.find(char::is_alphabetic).unwrap_or(word.text.len()));
            let is_unit = if rest.is_empty() { words.get(at + 1)?.means(unit) } else { Text::new(rest).means(unit) };
            digits.parse::<f64>().ok().filter(|_| is_unit)
        })
    };
    let only = || figures().next().filter(|_| figures().count() == 1).and_then(|at| words[at].number());
    match measure {
        Measure::Price => beside(&|word| word.means("currency")).or_else(only),
        Measure::Duration => match (counted("hours"), counted("minutes")) {
            // A row's only "3:42" is its length. A row with two such figures gives times of day.
            (None, None) => {
                let mut clocks = words.windows(3).filter(|three| three[1].text == ":" && three[2].glued);
                let clock = clocks.next().filter(|_| clocks.next().is_none())?;
                Some(clock[0].number()? + clock[2].number()? / 60.0)
            }
            (hours, minutes) => Some(hours.unwrap_or(0.0) * 60.0 + minutes.unwrap_or(0.0)),
        },
        Measure::Date => {
            let day =
                Date::within(text).map(|date| f64::from(date.year.unwrap_or(0) * 400 + date.month * 32 + date.day));
            let month = |two: &[Word]| {
                Some(two[1].number().filter(|&year| year > 1000.0)? * 400.0 + f64::from(two[0].month()? * 32))
            };
            day.or_else(|| words.windows(2).find_map(month))
        }
        Measure::Number => {
            let rates = |id: usize, word: &Word| work.word(id).means("rating") && word.means("star");
            let is_named = |word: &Word| nouns.iter().any(|&id| likeness(work.word(id), word) > 0.0 || rates(id, word));
            let following =
                figures().find(|&at| words.get(at + 1).is_some_and(is_named)).and_then(|at| words[at].number());
            following
                .or_else(|| beside(&is_named))
                .or_else(|| {
                    nouns
                        .iter()
                        .any(|&id| work.word(id).means("money"))
                        .then(|| beside(&|word| word.means("currency")))?
                })
                .or_else(|| only().filter(|_| nouns.len() < 2 && !text.means("currency")))
        }
    }
}
