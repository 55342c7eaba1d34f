//! Fields that take several steps: lists that open, suggestions, and two lists side by side.

use jev_cu_core::{
    decision::{Decision, Operation},
    role::Role,
    screen::Ability,
};

use super::{
    fields::{self, Wish, gives, touching},
    find::is_written_new,
    labels, send,
};
use crate::{
    language::{Text, Word},
    records::{
        address::is_address,
        intent::{Aim, Change},
        name::has_word,
        oneself::{is_account_menu, is_me},
        pursuit::{Changed, Pursuit, Stage},
        scene::{Scene, is_pressable},
        score::{Move, Proposal},
    },
    skills::is_date_field,
    view::Control,
    work::{aimed, plain, quoted},
};

fn opens_a_list(control: &Control) -> bool {
    let el = control.el;
    let shows_a_choice = el.role == Role::Textbox && el.states.readonly && !is_date_field(control);
    // A form's button that is called "Theme" and shows "Dark" is a list.
    let shows_a_choice = shows_a_choice
        || el.role == Role::Button
            && el.form.is_some()
            && !el.states.submits
            && !control.is_command()
            && Text::new(&el.hints.shown).words.iter().any(|word| !word.is_mark() && !has_word(&control.name, word));
    el.can(Ability::Click)
        && !is_address(&el.hints.href)
        && (control.is_popup() || shows_a_choice || matches!(el.role, Role::Menu | Role::Listbox | Role::Combobox))
}

/// Opens the list that the wish names. One that it does not name is worth a look if nothing else is left.
pub fn open(scene: &Scene, wish: Wish, control: &Control) -> Option<Proposal> {
    opens_a_list(control).then_some(())?;
    let lacks_it = control.lacks_entry(|entry| gives(wish.value, entry).is_some());
    if is_written_new(scene)
        || wish.value.is_empty()
        || control.el.states.navigation && control.el.role == Role::Link && !control.entries().is_empty() && lacks_it
        || control.el.role == Role::Button
            && lacks_it
            && scene.intent.aim == Aim::Set
            && !is_me(wish.value)
            && wish.value.is_quoted()
        || wish.setting.is_title && scene.intent.aim == Aim::Set
        || wish.setting.ways.len() > 1
            && !wish.is_flag()
            && !is_me(wish.value)
            && control.el.role == Role::Combobox
            && lacks_it
            && !control.is_field()
        || control.means("action") && control.has_row()
        || control.means("add") && control.means("filter")
    {
        return None;
    }
    let naming = labels::naming(scene, wish.field, control);
    // "Group options" is a menu of commands, and no list of groups.
    let holds_commands = control.el.role != Role::Combobox && (control.means("action") || control.means("tools"));
    let is_yes_or_no = wish.is_flag() && ["yes", "no"].iter().any(|it| Text::new(&control.el.value).only_means(it));
    if (wish.is_flag() || holds_commands) && !naming.is_some_and(|(fit, _)| fit.is_exact() || is_yes_or_no) {
        return None;
    }
    let shown = Text::new(&control.el.value);
    // Text that the run typed to narrow the list is no choice.
    let is_chosen = wish.value.equals(&shown) && !fields::is_filled_by_run(scene, control);
    if is_chosen && !wish.is_removal() && (naming.is_some() || wish.field.is_empty()) {
        let held = wish.held(scene, "choose");
        let held = if fields::only_offers(control) { touching(held, control) } else { held };
        return Some(labels::named(held, wish.field, control, naming).with("value.closeness", 1.0));
    }
    // A list of people may have no entry for "me". The account menu says who that is.
    if is_me(wish.value) && control.lacks_entry(|entry| entry.means("oneself")) {
        let menu =
            scene.pressable().find(|it| is_account_menu(it) && !scene.has_tried(it) && scene.pursuit.user.is_none())?;
        return Some(labels::named(scene.unfold("unfold", menu), wish.field, control, Some(naming?)));
    }
    let is_guess = naming.is_none();
    let lists_it = control.entries().iter().any(|entry| gives(wish.value, entry) > Some(0.75));
    let is_nameless = control.name.words.iter().all(Word::is_mark);
    let is_name = wish.value.is_specific() && scene.intent.aim == Aim::Create;
    // A value with no field, such as "failed", is likeliest a state.
    let holds_states = is_guess && wish.field.is_empty() && !is_name && control.means("state") && !control.has_row();
    if scene.has_tried(control)
        || is_guess
            && (wish.field.words.iter().any(|word| word.verb().is_none()) && !(lists_it && is_nameless)
                || control.is_command() && control.means("add")
                || control.is_field() && !control.el.value.is_empty() && scene.intent.aim == Aim::Create
                || control.el.states.navigation
                || control.means("pagesize")
                || control.means("sort") && scene.intent.aim != Aim::Filter
                || lacks_it
                || matches!(control.el.role, Role::Menu | Role::Menuitem | Role::Listitem)
                || control.el.role == Role::Button && !holds_states)
    {
        return None;
    }
    let (skill, is_open) = (if is_guess { "peek" } else { "unfold" }, control.el.states.expanded == Some(true));
    let (opener, newest) = (control.el.index, if is_open { control.el.index } else { scene.newest() });
    let stage = Stage::Picking { setting: wish.at, way: wish.way_at, opener, newest, typed: false };
    let visit = scene.visit(skill, control).stage(stage);
    let proposal = if is_open { Proposal { what: Move::Note, ..visit } } else { visit };
    Some(
        labels::named(proposal, wish.field, control, naming)
            .with("peek.states", holds_states)
            .with(
                "peek.set_already",
                is_guess && scene.intent.aim == Aim::Create && !shown.is_empty() && !shown.means("ticks"),
            )
            .with("peek.lists_it", is_guess && lists_it),
    )
}

/// For one of two lists side by side, whether it is the one of chosen entries.
pub fn side_of(scene: &Scene, list: &Control) -> Option<bool> {
    let other = partner(scene, list)?;
    let is_first = list.order < other.order;
    let says = |control: &Control| control.name.words.first().is_some_and(|word| word.means("available"));
    Some(if says(list) || says(other) { says(other) } else { !is_first })
}

/// The list beside it, with buttons between the two that move entries across.
fn partner<'a>(scene: &Scene<'a>, list: &Control) -> Option<&'a Control<'a>> {
    let is_list = |control: &Control| {
        (control.el.role == Role::Listbox || control.el.can(Ability::Select)) && control.el.states.multiple
    };
    let controls = &scene.view.controls;
    let at = is_list(list).then_some(list.order)?;
    let is_beside = |other: &usize| {
        let between = &controls[at.min(*other) + 1..at.max(*other)];
        let is_level = list
            .el
            .rect
            .zip(controls[*other].el.rect)
            .is_none_or(|(a, b)| a.y < b.y + b.height && b.y < a.y + a.height);
        is_level
            && between.iter().filter(|it| matches!(it.el.role, Role::Button | Role::Link | Role::Item)).count() >= 2
    };
    (at.saturating_sub(7)..controls.len().min(at + 8))
        .filter(|&other| other != at && is_list(&controls[other]))
        .find(is_beside)
        .map(|other| &controls[other])
}

/// Goes on with the field that the last action began.
pub fn go_on(scene: &Scene) -> Vec<Proposal> {
    let control = |index: u32| scene.view.control(index);
    let next = match scene.pursuit.stage {
        Stage::Picking { setting, way, opener, newest, typed } => {
            Wish::at(scene, setting, way).and_then(|wish| pick(scene, wish, opener, newest, typed))
        }
        Stage::Typed { setting, way, field } => Wish::at(scene, setting, way).and_then(|wish| match control(field) {
            Some(field) => suggestion(scene, wish, field),
            None => chosen_over_field(scene, wish),
        }),
        Stage::Picked { opener, tries } => {
            // A list whose entry has gone is closed, whatever its opener says.
            let mut clicked = scene
                .turn
                .history
                .iter()
                .rev()
                .filter(|past| past.kind == Operation::Click)
                .flat_map(|past| &past.target);
            let is_open = clicked.find(|target| target.index != opener).is_none_or(|entry| {
                scene.view.controls.iter().any(|other| {
                    other.el.index == entry.index || other.el.role == entry.role && entry.role == Role::Option
                })
            });
            control(opener).filter(|_| is_open).and_then(|opener| close(scene, opener, tries))
        }
        Stage::Marked { setting, list } => control(list).and_then(|list| move_across(scene, setting, list)),
        Stage::Toggled { control: index, on } => control(index)
            .filter(|control| control.is_toggle() && control.is_on() != on && scene.view.screen.dialog.is_none())
            .filter(|_| {
                scene
                    .turn
                    .history
                    .last()
                    .is_some_and(|past| past.place == scene.view.screen.place && past.evidence.arrival.is_none())
            })
            .map(|control| scene.fail(format!("clicked {}, but its state did not change", quoted(&control.el.label)))),
        _ => None,
    };
    next.into_iter().collect()
}

/// The entry of an open list that gives the value best.
fn entry<'a>(scene: &Scene<'a>, wish: Wish, is_new: impl Fn(&Control) -> bool) -> Option<&'a Control<'a>> {
    let is_offered = |control: &&Control| {
        let el = control.el;
        el.can(Ability::Click)
            && !control.is_field()
            && (is_new(control) || matches!(el.role, Role::Option | Role::Menuitem))
    };
    let worth = |control: &Control| {
        // An entry may go on with a description, as "tom Tom Hale" does.
        let leads = wish.value.words.len() < control.name.words.len()
            && wish.value.words.iter().zip(&control.name.words).all(|(a, b)| a.text == b.text)
            && wish.value.stands_in(&control.name);
        let closeness =
            gives(wish.value, &control.name).filter(|_| !control.means("add") || wish.value.equals(&control.name))?;
        (closeness >= 0.4 || leads)
            .then_some(closeness + 0.2 * f32::from(leads) + 0.05 * f32::from(control.el.role == Role::Option))
    };
    let mut entries: Vec<(f32, &Control)> =
        scene.view.controls.iter().filter(is_offered).filter_map(|control| Some((worth(control)?, control))).collect();
    entries.sort_by(|a, b| b.0.total_cmp(&a.0));
    let &(best, entry) = entries.first()?;
    entries
        .iter()
        .all(|(worth, other)| best > 0.99 || *worth < best - 0.15 || other.el.label == entry.el.label)
        .then_some(entry)
}

fn pick(scene: &Scene, wish: Wish, opener: u32, newest: u32, typed: bool) -> Option<Proposal> {
    let list = scene.view.control(opener);
    let follows = |control: &Control| list.is_some_and(|list| (list.order..list.order + 30).contains(&control.order));
    let is_new =
        |control: &Control| control.fresh || control.el.index > newest && (newest > opener || follows(control));
    if let Some(entry) = entry(scene, wish, is_new) {
        let is_marked = entry.el.states.checked.unwrap_or(entry.el.states.selected && wish.is_removal());
        let is_known = entry.el.states.checked.is_some();
        let proposal = if is_known && is_marked != wish.is_removal() {
            wish.held(scene, "follow")
        } else if wish.is_removal() && !is_marked {
            return Some(scene.fail(format!("found {} not among the chosen entries", quoted(&entry.el.label))));
        } else if scene.intent.aim == Aim::Filter && is_address(&entry.el.hints.href) {
            scene.press("follow", entry).then(|after| _ = after.settled.insert(wish.at))
        } else {
            // An open list may hide its opener, which is the field that has changed.
            let hidden = |after: &mut Pursuit| {
                after.changed = Some(Changed { control: opener, form: after.changed.and_then(|it| it.form) })
            };
            match list {
                Some(list) => wish.settle(scene.press("follow", entry), list),
                None => scene.press("follow", entry).then(hidden).then(|after| _ = after.settled.insert(wish.at)),
            }
        };
        return Some(proposal.stage(Stage::Picked { opener, tries: 0 }));
    }
    let is_filter = |field: &&Control| {
        field.is_field()
            && (is_new(field) && !field.el.states.multiline
                || Some(field.el.index) == scene.view.screen.focus
                    && field.el.value.is_empty()
                    && !field.el.states.multiline)
    };
    // A list may offer whatever is typed as an entry, so only the goal's own words are typed into one that it does not name.
    let is_implied = is_me(wish.value) || wish.value.ids.is_empty() && wish.field.is_empty();
    if !typed
        && !is_implied
        && let Some(field) = scene.view.controls.iter().find(is_filter)
    {
        let stage = Stage::Picking { setting: wish.at, way: wish.way_at, opener, newest, typed: true };
        return Some(scene.look("follow", fields::typing(scene, field, wish.value.text.clone())).stage(stage));
    }
    if typed && scene.before.waits == 0 {
        return Some(scene.propose("follow", Move::Look(plain(Operation::Wait))).stage(scene.pursuit.stage));
    }
    let has_other_ways = wish.setting.is_loose() || wish.setting.guesses > 0 && scene.record().is_none();
    let has_buttons = scene.pressable().any(|it| it.el.role == Role::Button && !it.el.context.dialog.is_empty());
    // An open list may put the rest of the page, and its own opener, out of reach.
    if list.is_none() && (wish.field.is_empty() || has_other_ways) && !has_buttons {
        return Some(scene.look("follow", escape()));
    }
    if list.is_some_and(|list| labels::naming(scene, wish.field, list).is_none()) || has_other_ways {
        return list.and_then(|list| close(scene, list, 0));
    }

    Some(scene.fail(format!(
        "found no {} among the choices for {}",
        quoted(&wish.value.text),
        quoted(&wish.field.text)
    )))
}

pub fn escape() -> Decision {
    Decision { key: Some("Escape".into()), ..plain(Operation::PressKey) }
}

/// A list that takes several entries stays open, and some save only as they close.
fn close(scene: &Scene, opener: &Control, tries: usize) -> Option<Proposal> {
    opener.el.states.expanded.filter(|&expanded| expanded && tries < 2)?;
    // Escape would close a dialog too, and reaches no list that has lost the focus.
    let screen = scene.view.screen;
    let escapes = screen.dialog.is_none() && screen.focus.is_some() == (tries == 0);
    let decision = if escapes { escape() } else { aimed(Operation::Click, opener) };
    let stage = Stage::Picked { opener: opener.el.index, tries: tries + 1 };
    Some(scene.propose("follow", Move::Change(decision)).stage(stage))
}

fn suggestion(scene: &Scene, wish: Wish, field: &Control) -> Option<Proposal> {
    let suggests = field.suggests();
    let is_in_chooser = |entry: &Control| !entry.el.context.dialog.is_empty() && field.el.context.dialog.is_empty();
    let entry = entry(scene, wish, |entry| entry.fresh).filter(|entry| {
        (suggests || is_in_chooser(entry)) && !entry.el.states.submits || entry.el.role == Role::Option
    });
    match entry.filter(|entry| wish.value.equals(&entry.name) || !wish.setting.is_title && !wish.value.is_quoted()) {
        Some(entry) if !is_date_field(field) => {
            Some(scene.press("follow", entry).stage(Stage::Picked { opener: field.el.index, tries: 0 }))
        }
        // A field such as "Add a tag" keeps what is typed only on Enter.
        None if suggests
            && wish.setting.change == Change::Add
            && fields::only_offers(field)
            && field.el.value == wish.value.text
            && !scene.view.screen.busy =>
        {
            Some(scene.change("follow", send::enter()))
        }
        None if suggests && scene.before.waits == 0 && !wish.value.is_empty() && scene.view.screen.busy => {
            Some(scene.propose("follow", Move::Look(plain(Operation::Wait))).stage(scene.pursuit.stage))
        }
        _ => None,
    }
}

/// The field has opened a dialog or a list of choices, which covers it.
fn chosen_over_field(scene: &Scene, wish: Wish) -> Option<Proposal> {
    let is_list = scene.view.controls.iter().any(|it| it.fresh && it.el.role == Role::Option);
    (is_list || scene.view.screen.dialog.is_some() && scene.before.dialog.is_none()).then_some(())?;
    Some(match entry(scene, wish, |entry| entry.fresh).filter(|entry| wish.value.equals(&entry.name)) {
        Some(entry) => scene.press("follow", entry),
        None => scene.fail(format!(
            "found no {} among the choices for {}",
            quoted(&wish.value.text),
            quoted(&wish.field.text)
        )),
    })
}

fn move_across(scene: &Scene, setting: usize, list: &Control) -> Option<Proposal> {
    if !list.el.options.iter().any(|option| option.selected) {
        return None;
    }
    let (other, removes) = (partner(scene, list)?, side_of(scene, list)?);
    let (a, b) = (list.order, other.order);
    let moves = |button: &&Control| {
        let is_back = ["delete", "previous", "left"].iter().any(|concept| button.means(concept));
        is_pressable(button)
            && !button.means("all")
            && !button.el.states.submits
            && is_back == removes
            && !["»", "«", ">>", "<<"].contains(&&*button.el.label)
    };
    Some(match scene.view.controls[a.min(b) + 1..a.max(b)].iter().find(moves) {
        Some(button) => touching(scene.press("follow", button), list).then(|after| _ = after.settled.insert(setting)),
        None => scene.fail(format!("found no button that moves an entry out of {}", quoted(&list.el.label))),
    })
}
