//! Postconditions: an intent is met only when its effect is seen.

use jev_cu_core::{
    decision::{Operation, Past, Turn, last_action},
    evidence::MessageKind,
    role::Role,
    text::fold,
};

use super::{paging, send};
use crate::{
    language::{Text, Word, likeness},
    progress::{Before, hash},
    records::{
        address::{page_of, query_of},
        columns,
        intent::Aim,
        name::{Name, has_word, is_plural},
        pursuit::{Pursuit, Stage},
        rows::Row,
        scene::{Scene, is_pressable},
        score::{Move, Proposal},
    },
    view::{Control, View},
    work::{plain, quoted},
};

/// A form, its confirmation and one more.
const MOST_PRESSES: usize = 3;

/// A run ends at its tenth wait on one screen.
const UNDO_WAITS: u32 = 8;

/// What the last action did, with what the waits after it saw.
fn aftermath<'a>(turn: &Turn<'a>) -> &'a [Past] {
    &turn.history[turn.history.iter().rposition(|past| past.kind != Operation::Wait).unwrap_or(0)..]
}

fn was_written(turn: &Turn) -> bool {
    aftermath(turn).iter().flat_map(|past| &past.evidence.writes).any(|write| write.is_accepted())
}

fn objection(scene: &Scene) -> Option<String> {
    let evidence = || aftermath(scene.turn).iter().map(|past| &past.evidence);
    if let Some(write) = evidence().flat_map(|it| &it.writes).find(|write| write.is_refused()) {
        let answer = write.status.map_or("no answer".into(), |status| format!("status {status}"));
        return Some(format!("stopped because the server refused the change with {answer}"));
    }
    if evidence().any(|it| it.arrival.as_ref().is_some_and(|arrival| arrival.has_failed())) {
        return Some("stopped because the next page failed to load".into());
    }
    let messages = || evidence().flat_map(|it| &it.messages);
    // A page that reports success may show standing errors beside it, such as a failed build.
    let is_praised = was_written(scene.turn) && messages().any(|message| message.kind == MessageKind::Success);
    let error = messages().find(|message| message.kind == MessageKind::Error && !is_praised);
    error.map(|message| format!("stopped because the screen now says {}", quoted(&message.text)))
}

/// The intent holds for the record at hand. The clause may name a further one.
pub fn met(scene: &Scene) -> Proposal {
    if let Some(reason) = objection(scene).filter(|_| scene.pursuit.reading.is_some()) {
        return scene.fail(reason);
    }
    let is_unfiltered = |setting| columns::all_show(setting, scene.rows) == Some(false);
    if scene.intent.aim == Aim::Filter && !scene.keeps_form_open && scene.intent.settings.iter().any(is_unfiltered) {
        return scene.fail("set the filter, but the list still shows other rows".into());
    }
    if !scene.keeps_form_open && has_not_narrowed(scene) {
        let has_pressed = scene.last_action().is_some_and(|past| past.kind == Operation::PressKey);
        let field = scene.view.screen.focus.and_then(|index| scene.view.control(index));
        return match field.filter(|field| field.is_field() && field.el.states.changed && !has_pressed) {
            Some(_) => scene.change("follow", send::enter()).stage(Stage::Sent { presses: 1 }),
            None => scene.fail("narrowed the list, and saw no sign that it took effect".into()),
        };
    }
    if scene.intent.is_for_all && scene.intent.aim == Aim::Filter {
        let Pursuit { columns, spellings, .. } = scene.pursuit.clone();
        let narrowed = Pursuit { reading: Some(0), columns, spellings, ..Pursuit::default() };
        return scene.propose("follow", Move::Note).then(|after| *after = narrowed);
    }
    let record = scene.pursuit.record + 1;
    if record >= scene.intent.records.len() {
        return scene.propose("follow", Move::Met);
    }
    let next = Pursuit { reading: scene.pursuit.reading, record, ..Pursuit::default() };
    scene.propose("follow", Move::Note).then(|after| *after = next)
}

/// Whether a filter or a search has left the list and the address as they were, though not every row fits it.
fn has_not_narrowed(scene: &Scene) -> bool {
    let intent = scene.intent;
    let wanted = || intent.settings.iter().flat_map(|it| &it.ways).map(|way| &way.value).chain([&intent.object]);
    let fits = |row: &Row| {
        let cells = fold(&row.members[0].el.hints.cells);
        cells.is_empty() || wanted().any(|value| !value.is_empty() && cells.contains(&fold(&value.text)))
    };
    scene.pursuit.unfiltered.is_some()
        && scene.pursuit.unfiltered == scene.list_key()
        && scene.view.screen.report.watched
        && aftermath(scene.turn).iter().all(|past| past.evidence.arrival.is_none())
        && !intent.settings.iter().flat_map(|it| &it.ways).any(|way| way.field.means("pagesize"))
        && !scene.rows.iter().all(fits)
}

pub fn followed(scene: &Scene) -> Vec<Proposal> {
    let has_moved = scene.last_action().is_some_and(|past| page_of(&past.place) != page_of(&scene.view.screen.place));
    // In a list of files a click only selects, and Enter opens.
    if scene.pursuit.unopened == Some(scene.text_key()) {
        let has_pressed = scene.last_action().is_some_and(|past| past.kind == Operation::PressKey);
        let may_press = !has_pressed && scene.view.screen.focus.is_some();
        // A click on a row may only tick it, and then its Edit link is the way in.
        if !may_press
            && scene
                .row()
                .is_some_and(|row| row.members.iter().any(|it| it.name.only_means("edit") && !scene.has_tried(it)))
        {
            return Vec::new();
        }
        return vec![if may_press {
            scene.look("follow", send::enter()).stage(Stage::Followed)
        } else {
            scene.fail(unchanged(scene))
        }];
    }
    let mut values = scene.intent.settings.iter().flat_map(|it| &it.ways).map(|way| &way.value);
    let has_left_list = match scene.intent.aim {
        Aim::Filter => {
            let is_shown = |setting| columns::all_show(setting, scene.rows) == Some(true);
            let is_named = values.clone().all(Name::is_specific) && !scene.intent.settings.iter().all(is_shown);
            (scene.is_elsewhere() || is_named) && !values.any(|value| scene.is_at(value))
        }
        Aim::Open if scene.intent.records.is_empty() => has_lost_place(scene),
        _ => false,
    } && has_moved;
    vec![match objection(scene) {
        Some(reason) => scene.fail(reason),
        None if scene.view.print() == scene.before.print => scene.fail(unchanged(scene)),
        None if lacks_the_record(scene) => {
            scene.fail("followed a link, and does not see the record on the page that it led to".into())
        }
        None if has_left_list => scene.fail("followed a link that led away from the list".into()),
        None => met(scene),
    }]
}

/// "The books of a publisher" are not those behind the site's own link to all books.
fn has_lost_place(scene: &Scene) -> bool {
    let is_told = |place: &Name| scene.view.read().iter().any(|line| line.words.len() < 8 && place.stands_in(line));
    scene.intent.places.iter().any(|place| !scene.is_at(place) && place.is_specific() && !is_told(place))
}

fn lacks_the_record(scene: &Scene) -> bool {
    let view = scene.view;
    let address = Text::code(&view.screen.place);
    let is_shown = |word: &Word| {
        view.read().iter().chain([view.frame(), &address]).any(|line| has_word(line, word))
            || view.controls.iter().any(|it| fold(&it.el.value).contains(&word.text) || has_word(&it.name, word))
    };
    let has_loaded = scene.last_action().is_some_and(|past| past.evidence.arrival.is_some());
    has_loaded
        && scene.intent.aim == Aim::Open
        && scene.intent.object.is_empty()
        && scene.record().is_some_and(|it| !it.name.telling().any(is_shown))
}

fn unchanged(scene: &Scene) -> String {
    let label = scene.last_action().and_then(|past| past.target.as_ref()).map_or("", |target| &target.label);
    format!("acted on {}, but nothing on the screen changed", quoted(label))
}

/// After the intent's own button: answers what asks to confirm it, and then looks for its effect.
pub fn sent(scene: &Scene, presses: usize) -> Vec<Proposal> {
    let (view, intent) = (scene.view, scene.intent);
    // A search stands in for a filter only if the rows show that it has had that effect.
    let is_shown = |setting| columns::all_show(setting, scene.rows).is_some();
    // A box that leaves the address as it was may narrow only this page of several.
    let has_asked_site =
        scene.last_action().is_some_and(|past| past.place != view.screen.place || past.evidence.arrival.is_some());
    let is_whole = has_asked_site || paging::pager(scene).is_none();
    if intent.aim == Aim::Filter
        && scene.pursuit.settled.is_empty()
        && !(is_whole && intent.settings.iter().all(is_shown))
    {
        return vec![scene.fail("searched, and saw no sign that the list is filtered as asked".into())];
    }
    if matches!(intent.aim, Aim::Search | Aim::Filter) {
        return vec![met(scene)];
    }
    let verb = if intent.aim == Aim::Invoke { intent.verb.clone() } else { Name::implied("save publish") };
    if let Some(button) = confirmation(view, scene.turn, scene.before, &verb).filter(|_| presses < MOST_PRESSES) {
        // A warning is often coloured as an error is.
        return vec![match retype(scene, button) {
            Some(typing) => typing.stage(Stage::Sent { presses }),
            None => scene.press("follow", button).stage(Stage::Sent { presses: presses + 1 }),
        }];
    }
    if let Some(reason) = objection(scene) {
        return vec![scene.fail(reason)];
    }
    if let Some(button) = save_behind_dialog(scene).filter(|_| presses < MOST_PRESSES && intent.aim == Aim::Set) {
        return vec![scene.press("follow", button).stage(Stage::Sent { presses: presses + 1 })];
    }
    // Some applications send a change only once their offer to undo it has gone.
    let may_undo =
        scene.pressable().any(|button| button.fresh && button.name.only_means("undo") && !button.el.states.icon);
    if may_undo && view.screen.report.watched && !was_written(scene.turn) && scene.before.waits < UNDO_WAITS {
        return vec![scene.propose("follow", Move::Look(plain(Operation::Wait))).stage(scene.pursuit.stage)];
    }
    let evidence = || aftermath(scene.turn).iter().map(|past| &past.evidence);
    let is_redirected = evidence().any(|it| it.arrival.as_ref().is_some_and(|arrival| arrival.redirected));
    let has_moved = scene.last_action().is_some_and(|past| past.place != view.screen.place);
    let complaint = view.complaints().find(|line| !scene.before.complaints.contains(&hash([*line])));
    let asks_more =
        view.controls.iter().any(|control| control.fresh && (control.is_field() || control.el.role == Role::Menuitem));
    let is_written = was_written(scene.turn);
    // A page that was merely fetched may say in green what will happen.
    let is_fetched = has_moved && !is_redirected && !is_written;
    let is_praised = !is_fetched && evidence().flat_map(|it| &it.messages).any(|it| it.kind == MessageKind::Success);
    // A copy is often shown in a form first, and is made only when that is saved.
    let is_draft = intent.aim == Aim::Invoke
        && (intent.verb.means("duplicate") || intent.verb.means("copy"))
        && !is_redirected
        && !is_praised
        && presses == 1;
    if let Some(button) = scene
        .pressable()
        .find(|it| only_saves(it) || it.el.states.submits && it.name.only_means("creates"))
        .filter(|_| is_draft && !scene.keeps_form_open)
    {
        return vec![scene.press("follow", button).stage(Stage::Sent { presses: presses + 1 })];
    }
    let has_form = view.controls.iter().any(|control| control.is_field() && !scene.is_search(control));
    let failure = match complaint {
        _ if is_praised => None,
        Some(line) if !is_redirected && has_form => {
            Some(format!("stopped because the screen now says {}", quoted(line)))
        }
        _ if intent.aim == Aim::SignIn && view.controls.iter().any(|it| it.el.hints.input == "password") => {
            Some("was asked for the password again".into())
        }
        _ if matches!(intent.aim, Aim::Set | Aim::Create) && has_only_filtered(scene) => {
            Some("sent a form that only filters the list".into())
        }
        _ if is_written => None,
        _ if intent.verb.means("exports") && !view.screen.downloads.is_empty() => None,
        _ if view.print() == scene.before.print => Some(unchanged(scene)),
        _ if asks_more || has_moved && !is_redirected && intent.aim == Aim::Invoke && !intent.verb.means("fetches") => {
            Some(format!("pressed the control for {}, and saw no sign that it took effect", quoted(&intent.verb.text)))
        }
        _ if view.screen.report.watched && is_posted(scene) && !is_redirected && !has_moved => {
            Some("pressed the form's button, but the form was not sent".into())
        }
        _ => None,
    };
    vec![failure.map_or_else(|| met(scene), |reason| scene.fail(reason))]
}

/// Whether the address has a value that was to be saved as the value of a filter.
fn has_only_filtered(scene: &Scene) -> bool {
    let values = || scene.intent.settings.iter().flat_map(|it| &it.ways).map(|way| &way.value);
    let mut pairs = query_of(&scene.view.screen.place).split('&').filter_map(|pair| pair.split_once('='));
    pairs.any(|(key, text)| {
        key.contains("filter") && values().any(|it| it.is_specific() && it.fit(&Text::code(text)).is_exact())
    })
}

/// A dialog's Apply may only hand its values to the editor behind it, which still offers Save and Discard.
fn save_behind_dialog<'a>(scene: &Scene<'a>) -> Option<&'a Control<'a>> {
    let pressed = scene.last_action()?.target.as_ref().filter(|it| !it.context.dialog.is_empty())?;
    let only_applies = ["apply", "ok", "finish"].iter().any(|it| Text::new(&pressed.label).only_means(it));
    let may_discard = scene.pressable().any(|it| it.name.words.first().is_some_and(|word| word.text == "discard"));
    scene
        .pressable()
        .find(|it| it.name.only_means("save"))
        .filter(|_| only_applies && may_discard && scene.view.screen.dialog.is_none())
}

fn only_saves(button: &Control) -> bool {
    button.el.states.submits
        && button.name.means("save")
        && button.name.words.iter().all(|word| word.means("save") || word.means("edit"))
}

/// Whether the changed field still stands in a form that goes to a server.
pub fn is_posted(scene: &Scene) -> bool {
    let field = scene.pursuit.changed.and_then(|changed| scene.view.control(changed.control));
    field.is_some_and(|field| scene.view.is_posted(field))
}

/// A confirmation may want the record's name typed out.
fn retype(scene: &Scene, button: &Control) -> Option<Proposal> {
    let is_waiting = |field: &&Control| {
        field.is_field() && field.el.form == button.el.form && field.el.states.required && field.el.value.is_empty()
    };
    let field = scene.view.controls.iter().find(is_waiting)?;
    Some(match scene.record().filter(|record| !record.described && field.means("name")) {
        Some(record) => scene.change("follow", super::fields::typing(scene, field, record.name.text.clone())),
        None => scene.fail(format!("was not told what to enter in {}", quoted(&field.el.label))),
    })
}

/// The button that says yes, where the last action only brought up a dialog, a form or a page that asks.
pub fn confirmation<'a>(view: &'a View<'a>, turn: &Turn, before: &Before, verb: &Name) -> Option<&'a Control<'a>> {
    let (last, screen) = (last_action(turn.history)?, view.screen);
    let is_verb = |word: &Word| !is_plural(word) && verb.telling().any(|own| likeness(own, word) > 0.0);
    let asks = aftermath(turn).iter().any(|past| past.evidence.asks_to_confirm.is_some())
        || view.read().iter().chain([view.frame()]).any(|line| line.means("asks"));
    let is_new_page = last.place != screen.place || aftermath(turn).iter().any(|past| past.evidence.arrival.is_some());
    let is_redirected =
        aftermath(turn).iter().any(|past| past.evidence.arrival.as_ref().is_some_and(|it| it.redirected));
    let is_written = was_written(turn);
    let is_praised =
        aftermath(turn).iter().flat_map(|past| &past.evidence.messages).any(|it| it.kind == MessageKind::Success);
    let is_native = screen.dialog.as_ref().is_some_and(|dialog| dialog.native.as_deref() == Some("confirm"));
    let has_new_dialog =
        screen.dialog.is_some() && (before.dialog.is_none() || is_native) || last.kind == Operation::TypeText;
    let is_about_it = |text: &Text| text.words.iter().any(is_verb);
    // A link such as "undo" may only fill in a form, whose address then has the verb.
    let is_prepared = is_new_page
        && !is_written
        && !is_redirected
        && !verb.means("fetches")
        && !verb.means("save")
        && verb.fit(&Text::code(query_of(&screen.place))).is_full();
    if let Some(button) = view.controls.iter().find(|button| is_prepared && only_saves(button)) {
        return Some(button);
    }
    let worth = |button: &Control| {
        let el = button.el;
        let says_verb = button.name.words.iter().any(is_verb);
        let agrees = ["ok", "yes", "confirm", "continue"].iter().any(|concept| button.means(concept));
        let declines = button.means("refusal")
            || button.means("search")
            || button.name.words.iter().any(|word| word.means("declines") && !is_verb(word))
            || button.name.only_means("cancel")
            || button.name.only_means("close");
        let is_offered = if has_new_dialog && screen.dialog.is_some() {
            (is_native || !el.context.dialog.is_empty()) && (says_verb || agrees) && (!is_written || asks)
        } else if is_new_page {
            let is_its_page = !is_written && !is_redirected && says_verb && is_about_it(view.frame());
            el.states.submits && !is_praised && (asks && !is_redirected && (says_verb || agrees) || is_its_page)
        } else {
            button.fresh
                && el.role == Role::Button
                && !is_written
                && (says_verb && (el.states.submits || !button.has_row()) || agrees && asks)
        };
        let is_asked_for = aftermath(turn).iter().any(|past| past.evidence.asks_to_confirm.as_ref() == Some(&el.label));
        ((is_offered || is_asked_for && agrees && !is_praised) && !declines && !button.means("all")).then_some(
            2 * i32::from(says_verb)
                + i32::from(agrees)
                + i32::from(el.states.submits)
                + i32::from(el.role == Role::Button)
                - 2 * i32::from(el.states.popup || el.states.expanded.is_some()),
        )
    };
    let mut buttons: Vec<(i32, &Control)> = view
        .controls
        .iter()
        .filter(|control| is_pressable(control))
        .filter_map(|button| Some((worth(button)?, button)))
        .collect();
    buttons.sort_by_key(|(worth, _)| -worth);
    let &(best, button) = buttons.first()?;
    buttons.iter().all(|(worth, other)| *worth < best || other.el.label == button.el.label).then_some(button)
}
