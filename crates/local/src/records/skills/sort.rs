//! Sorts a table by a column's heading, and reads the column or the address to see which way that went.

use std::cmp::Ordering;

use jev_cu_core::{decision::Operation, role::Role, screen::Ability, text::fold};

use super::{fields::selecting, navigate};
use crate::{
    language::{Date, Text, Word},
    records::{
        address::{is_address, query_of, says_order},
        name::{Name, has_word},
        pursuit::Stage,
        rows::{Cell, Row},
        scene::{Scene, is_pressable},
        score::{Move, Proposal},
    },
    skills::unfolds,
    view::Control,
    work::{aimed, quoted},
};

/// Rising, falling, and for some tables unsorted.
const MOST_CLICKS: usize = 3;

const ORDERS: [&str; 5] = ["ascending", "descending", "oldest", "newest", "falling"];

pub fn propose(scene: &Scene, clicks: usize) -> Vec<Proposal> {
    if clicks == 0 && (scene.is_elsewhere() || !scene.is_in_place()) {
        return Vec::new();
    }
    if let Some(proposal) = by_link(scene).filter(|_| clicks == 0) {
        return vec![proposal];
    }
    let Some(heading) = heading(scene) else {
        let sorts = |it: &Control| it.means("sort") || it.el.can(Ability::Select) || it.el.role == Role::Combobox;
        let is_linked = scene.links().any(|it| scene.intent.kind.fit(&it.name).is_exact() && !scene.has_tried(it));
        if !scene.is_of_kind() && !scene.has_no_kind() && (is_linked || !scene.view.controls.iter().any(sorts)) {
            return Vec::new();
        }
        if scene.view.is_site()
            && scene.rows_key().is_none()
            && navigate::folded_menu(scene).is_some()
            && !scene.view.controls.iter().any(sorts)
        {
            return Vec::new();
        }
        if scene.links().any(|it| navigate::leads_to_rows(scene, it) && !scene.has_tried(it))
            && !scene.view.controls.iter().any(|it| it.el.states.heading)
        {
            return Vec::new();
        }
        if let Some(proposal) = by_form(scene) {
            return vec![proposal];
        }
        // A "Sort by" list or menu is a literal step.
        return vec![scene.propose("follow", Move::Note).then(|after| after.released = true)];
    };
    let falls = by_cells(scene).or_else(|| by_address(scene));
    // A heading may open a menu of the two directions.
    let way = if scene.intent.is_falling { "descending" } else { "ascending" };
    let entry = scene.pressable().find(|it| {
        clicks == 1 && it.fresh && it.name.means(way) && !it.el.states.heading && !is_column(scene, &it.name)
    });
    if let Some(entry) = entry.filter(|_| falls != Some(scene.intent.is_falling) && scene.rows_key().is_some()) {
        return vec![scene.press("follow", entry).stage(Stage::Sorting { clicks: MOST_CLICKS })];
    }
    vec![if falls == Some(scene.intent.is_falling) {
        scene.propose("follow", Move::Met)
    } else if clicks < MOST_CLICKS {
        scene.change("follow", aimed(Operation::Click, heading)).stage(Stage::Sorting { clicks: clicks + 1 })
    } else {
        scene.fail(format!("could not see the order asked for under {}", quoted(&heading.el.label)))
    }]
}

/// A link or a button that has both the column and the direction: "Sort by title, Z to A".
fn by_link<'a>(scene: &Scene<'a>) -> Option<Proposal> {
    let column = &scene.intent.object;
    let fit = |link: &&'a Control<'a>| {
        let label = &link.name;
        let is_order =
            |word: &Word| ORDERS.iter().any(|it| word.means(it)) || word.means("sort") || word.means("sorting");
        let rises = label.means("ascending") || label.means("oldest");
        let falls = label.means("descending") || label.means("newest") || label.means("falling");
        let words = label.words.iter().filter(|word| !is_order(word) && !word.means("order")).cloned().collect();
        let fit = column.fit(&Text { source: String::new(), words });
        (label.means("sort") && (rises || falls) && falls == scene.intent.is_falling && fit.is_full())
            .then_some((*link, fit.precision))
    };
    let mut links: Vec<_> = scene
        .pressable()
        .filter(|it| {
            !it.el.states.heading && it.el.role != Role::Columnheader && !it.is_popup() && !it.el.label.contains(':')
        })
        .filter_map(|link| fit(&link))
        .collect();
    links.sort_by(|a, b| b.1.total_cmp(&a.1));
    let &(link, _) = links.first().filter(|best| links.get(1).is_none_or(|next| next.1 < best.1))?;
    Some(if link.el.states.selected {
        scene.propose("follow", Move::Met)
    } else {
        scene.press("follow", link).stage(Stage::Followed)
    })
}

/// A form, perhaps behind a Sort button, with one list for the column and another for the direction.
fn by_form(scene: &Scene) -> Option<Proposal> {
    let way = if scene.intent.is_falling { "descending" } else { "ascending" };
    let offering = |is_wanted: &dyn Fn(&Text) -> bool| {
        scene.view.able(Ability::Select).find_map(|list| {
            Some((list, list.el.options.iter().position(|option| is_wanted(&Text::new(&option.label)))?))
        })
    };
    let lists = offering(&|label| is_column(scene, label)).zip(offering(&|label| label.only_means(way)));
    let has_sent = scene.pursuit.stage == Stage::Sorting { clicks: MOST_CLICKS };
    if has_sent {
        let holds = by_cells(scene).or_else(|| by_address(scene)) == Some(scene.intent.is_falling);
        return Some(if holds {
            scene.propose("follow", Move::Met)
        } else {
            scene.fail("could not see the order asked for".into())
        });
    }
    let Some((column, direction)) = lists else {
        let is_opener = |it: &&Control| it.name.only_means("sort") && !unfolds(it) && !it.el.states.submits;
        let opener =
            scene.pressable().find(is_opener).filter(|it| !scene.has_tried(it) && !is_address(&it.el.hints.href));
        let has_list = scene.view.able(Ability::Select).any(|list| list.means("sort"));
        return opener.filter(|_| !has_list && scene.rows_key().is_some()).map(|opener| scene.visit("follow", opener));
    };
    let unset = [column, direction].into_iter().find(|(list, at)| !list.el.options[*at].selected);
    let mut later = scene.view.controls[column.0.order.max(direction.0.order)..].iter().take(4);
    let button = later.find(|it| is_pressable(it) && (it.means("sort") || it.name.only_means("narrows")))?;
    Some(match unset {
        Some((list, at)) => scene.change("follow", selecting(list, at)),
        None => scene.press("follow", button).stage(Stage::Sorting { clicks: MOST_CLICKS }),
    })
}

/// Whether the text is the column's name, perhaps with a hint such as "sort ascending".
fn is_column(scene: &Scene, text: &Text) -> bool {
    let column = &scene.intent.object;
    let is_hint = |word: &Word| ["sort", "ascending", "descending", "sorting"].iter().any(|it| word.means(it));
    // In a list of plants, "Plant name" is the name.
    let is_understood = |word: &&Word| {
        let is_among = |name: &Name| name.words.iter().any(|own| own.stem == word.stem);
        is_among(&scene.intent.kind) && !is_among(column)
    };
    let words = text.words.iter().filter(|word| !is_hint(word) && !is_understood(word)).cloned().collect();
    column.fit_beside(&Text { source: String::new(), words }, &|word| word.is_kind() || word.means("date")).is_exact()
}

fn heading<'a>(scene: &Scene<'a>) -> Option<&'a Control<'a>> {
    let is_header = |line: &&&str| line.contains('\t') && line.split('\t').any(|it| is_column(scene, &Text::new(it)));
    let header = scene.view.lines.iter().find(is_header).map(|line| Text::new(line));
    let worth = |control: &Control| {
        let is_beside = header.as_ref().is_some_and(|header| {
            control.row().words.iter().any(|word| !word.is_mark() && has_word(header, word))
                || !control.has_row() && control.el.hints.href.is_empty() && !control.is_popup()
        });
        let sorts = says_order(&Text::code(query_of(&control.el.hints.href))) || control.name.means("sort");
        let is_heading = is_beside || control.el.states.heading || control.el.role == Role::Columnheader;
        2 * u8::from(is_heading) + u8::from(sorts) + u8::from(is_heading && control.el.role != Role::Columnheader)
    };
    let named = scene.pressable().filter(|control| {
        !control.el.states.navigation && control.el.table_row.is_none() && is_column(scene, &control.name)
    });
    // A plain heading may have an arrow below it for each direction.
    let is_arrow = |link: &&Control| {
        (link.name.is_empty() || link.el.states.icon)
            && !link.el.states.selected
            && says_order(&Text::code(query_of(&link.el.hints.href)))
            && is_column(scene, &Text::new(&link.el.context.column))
    };
    let best = named.filter(|control| worth(control) > 0).min_by_key(|control| std::cmp::Reverse(worth(control)));
    best.or_else(|| scene.links().find(is_arrow))
}

/// Whether the column's cells fall, if they are in any order.
fn by_cells(scene: &Scene) -> Option<bool> {
    let known = scene.rows.iter().flat_map(Row::cells).filter(|cell| is_column(scene, &cell.heading));
    let mut cells: Vec<&str> = known.map(sorted_by).collect();
    if cells.is_empty() {
        let rows = scene.view.column(|cell| is_column(scene, &Text::new(cell)))?;
        cells.extend(rows.iter().filter_map(|row| row.last().copied()));
    }
    cells.retain(|cell| cell.contains(char::is_alphanumeric));
    // In a column of figures, "n/a" or the line below the table has no place in the order.
    let is_figure = |cell: &&str| cell.contains(char::is_numeric);
    if 3 * cells.iter().copied().filter(is_figure).count() > 2 * cells.len() {
        cells.retain(is_figure);
    }
    let has = |order: Ordering| cells.windows(2).any(|two| compare(two[0], two[1]) == order);
    (has(Ordering::Greater) != has(Ordering::Less)).then(|| has(Ordering::Greater))
}

/// A date may stand under a caption such as "Published".
fn sorted_by(cell: &Cell) -> &str {
    let is_caption = !cell.text.source.contains(char::is_numeric) && cell.heading.means("date");
    if is_caption && cell.rest.contains(char::is_numeric) { &cell.rest } else { &cell.text.source }
}

/// The same from an address such as `?sort=price&order=desc` or `?ordering=-price`.
fn by_address(scene: &Scene) -> Option<bool> {
    let query = query_of(&scene.view.screen.place);
    let words = Text::code(query);
    (says_order(&words) && scene.intent.object.fit(&words).is_full())
        .then(|| words.means("descending") || query.contains("=-"))
}

fn compare(a: &str, b: &str) -> Ordering {
    let (first, second) = (Text::new(a), Text::new(b));
    let figure = |text: &Text| text.words.iter().find(|word| !word.is_mark()).and_then(|word| word.number());
    match (Date::within(&first).zip(Date::within(&second)), figure(&first).zip(figure(&second))) {
        (Some((a, b)), _) => a.cmp(&b),
        (_, Some((a, b))) => a.total_cmp(&b),
        _ => fold(a).cmp(&fold(b)),
    }
}
