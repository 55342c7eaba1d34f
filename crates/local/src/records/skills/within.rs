//! Looks for a field or an action on the page of a record that is open.

use jev_cu_core::{role::Role, screen::Ability};

use super::{
    fields::{Wish, best_option},
    find::{is_written_new, opens_an_answer},
    invoke,
};
use crate::{
    language::{Kind, Text, Word},
    records::{
        address::{is_address, is_signed, last_part, path_of},
        intent::{Aim, Change},
        name::{has_word, is_plural},
        oneself::is_account_menu,
        rows::{Naming, Row},
        scene::{Scene, is_pressable, is_users_own},
        score::Proposal,
        side_forms::is_for_another_kind,
    },
    skills::unfolds,
    view::Control,
};

/// The record is open, and the field or the action is not in sight: its editor, its tabs and its menus.
pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let intent = scene.intent;
    if !matches!(intent.aim, Aim::Set | Aim::Create | Aim::Invoke)
        && (intent.aim != Aim::Open || intent.object.is_empty())
    {
        return Vec::new();
    }
    let wishes = Wish::open(scene);
    // "Cancel this order" is a state only where the page offers that state.
    let is_only_verb = intent.records.is_empty()
        && intent.settings.len() == 1
        && !intent.verb.is_empty()
        && wishes.iter().any(|wish| wish.value.ids == intent.verb.ids);
    if is_only_verb && !shows_a_status(scene) {
        return Vec::new();
    }
    let is_ours = scene.record().is_some() || !intent.kind.is_empty() || scene.is_of_first_record();
    let is_mine_only =
        intent.is_mine && scene.record().is_none() && intent.kind.words.iter().all(|it| it.means("own_page"));
    let renames = wishes.iter().any(|wish| wish.setting.is_title);
    // Beside a menu bar, tabs are side panels and open files.
    let has_menu_bar = scene.view.has_menu_bar();
    let is_its_row = |row: &Row, control: &Control| {
        control.el.context.column.is_empty() && control.el.table_row.is_none()
            || scene.record().is_some_and(|record| row.naming(record, scene.view) > Some(Naming::Partly))
    };
    let here = Text::code(path_of(&scene.view.screen.place));
    // A record's page may have an Edit in each of its blocks, and the one with its own number is the record's.
    let has_own_number = |link: &Control| {
        let number = |address| last_part(address).words.pop().filter(|it| it.number().is_some()).map(|it| it.text);
        number(&scene.view.screen.place).is_some_and(|own| number(&link.el.hints.href) == Some(own))
            && is_address(&link.el.hints.href)
            && link.el.table_row.is_none()
    };
    let propose = |control: &Control| {
        let el = control.el;
        let leaves = is_address(&el.hints.href);
        let exports = intent.verb.means("exports")
            && control.name.only_means("export")
            && (el.states.navigation || leaves && el.hints.href.starts_with(&scene.view.screen.place));
        if scene.has_tried(control)
            || el.states.submits && has_fields(scene, control)
            || el.states.selected
            || el.states.heading
            || is_account_menu(control)
            || el.role == Role::Tab && has_menu_bar
            || leaves
                && (scene.pursuit.changed.is_some()
                    || is_signed(&el.hints.href) && !control.means("edit") && !exports
                    || !scene.is_safe(control) && !exports)
            || scene
                .listed_row(control)
                .is_some_and(|row| !(control.fresh && is_its_row(row, control) || has_own_number(control)))
            || el.role == Role::Tab && scene.pursuit.changed.is_some_and(|it| it.form.is_none() || it.form != el.form)
        {
            return None;
        }
        // A comment is written under "Reply" or "Respond".
        let answers =
            |wish: &Wish| el.role == Role::Tab && wish.field.means("answers") && control.name.only_means("answers");
        let says_field = wishes
            .iter()
            .any(|wish| !wish.setting.is_title && wish.field.fit(&control.name).is_full() || answers(wish));
        let is_plain = |word: &Word| {
            word.weight() == 0.0
                || word.is_mark()
                || word.means("edit")
                || word.means("generic")
                || word.means("aspect")
                || scene.goes_without_saying(word)
                || scene.record().is_some_and(|record| record.name.words.iter().any(|own| own.text == word.text))
                || control.name.means("this") && word.is_kind()
                || word.means("record") && !is_plural(word) && has_word(&scene.topic, word)
                || leaves && has_word(&here, word) && has_word(&Text::code(path_of(&el.hints.href)), word)
        };
        // "Update" beside fields saves them.
        let ends_a_form =
            el.states.submits || !el.context.dialog.is_empty() && el.role == Role::Button || has_fields(scene, control);
        let saves = control.means("saves") && !unfolds(control) && !leaves && ends_a_form;
        let opens_editor =
            control.name.words.first().is_some_and(|word| word.means("edit") && !word.text.ends_with("ed"))
                && (control.name.words.iter().all(is_plain)
                    || says_field
                    || renames && control.fresh && control.means("renames"))
                && !is_written_new(scene)
                && (!is_mine_only || scene.is_users_own() || is_users_own(&control.name))
                && !(el.role == Role::Menuitem && el.states.popup && !control.fresh)
                && (renames || !control.name.only_means("renames"))
                && !saves;
        let manages = (control.fresh && control.has_row() || says_field && !leaves)
            && control.name.words.first().is_some_and(|it| it.means("manage"));
        // Where a name is an address, renaming is called moving.
        let moves = renames && control.name.only_means("moves");
        // A field with no value yet may be offered as "Add description". "New folder" makes a record.
        let offers_field = |label: &Text| {
            matches!(&label.words[..], [add, _] if add.means("add") && !add.is_slight() && !add.means("creates"))
                && wishes.iter().any(|it| !it.setting.is_title && it.field.fit(label).is_full())
        };
        let adds_field = !leaves && (offers_field(&control.name) || offers_field(&Text::new(&el.hints.title)));
        let edits = intent.aim == Aim::Set
            && (opens_editor || adds_field || manages || moves || opens_an_answer(scene, control))
            && scene.pursuit.changed.is_none();
        let is_menu = is_action_menu(scene, control);
        let has_actions = (!leaves || exports || control.fresh && intent.verb.means("moves"))
            && (intent.aim == Aim::Invoke || is_ours && intent.aim != Aim::Create && scene.pursuit.changed.is_none())
            && (is_menu || intent.aim == Aim::Invoke && invoke::offers_choices(scene, control));
        let is_its_own = || {
            let address = path_of(&el.hints.href);
            address.starts_with(path_of(&scene.view.screen.place))
                || scene.record().is_some_and(|record| record.name.fit(&Text::code(address)).is_full())
        };
        let is_settings = is_ours
            && intent.aim != Aim::Create
            && control.name.only_means("properties")
            && leaves
            && (is_its_own() || el.role == Role::Menuitem && control.fresh);
        let is_wanted = |entry: &Text| match intent.aim {
            Aim::Invoke => invoke::has_verb(scene, entry) || intent.object.fit(entry).is_full(),
            _ => entry.means("edit") || intent.object.fit(entry).is_full() || wishes.iter().any(|it| it.fits(entry)),
        };
        // A record's own menu may stand in the site's bar, and then has bare orders.
        let makes_it = |entry: &Text| matches!(&entry.words[..], [verb, ..] if verb.means("makes") && is_wanted(entry));
        let is_for_record = !el.states.navigation
            || control.entries().iter().any(makes_it)
            || control.entries().iter().any(|it| it.only_means("edit"));
        let holds_it = is_ours && is_for_record && !leaves && control.entries().iter().any(is_wanted);
        let may_hold_it =
            |entry: &Text| is_wanted(entry) || ["properties", "moves", "more"].iter().any(|it| entry.means(it));
        let is_fold = (is_ours || scene.is_in_settings() && matches!(el.role, Role::Tab | Role::Link))
            && unfolds(control)
            && !control.is_popup()
            && !matches!(el.role, Role::Menu | Role::Treeitem)
            && !el.states.navigation
            && !leaves
            && !["help", "collapse"].iter().any(|it| control.means(it))
            && control.name.words.last().is_none_or(|it| it.kind() != Some(Kind::Menu));
        let is_section = control.is_standing
            && !control.fresh
            && !is_ours
            && intent.aim == Aim::Set
            && scene.is_in_settings()
            && scene.pursuit.changed.is_none();
        let is_its_name = || wishes.iter().any(|wish| wish.field.fit(&control.name).precision > 0.5);
        let leads = says_field
            && !control.is_command()
            && (unfolds(control)
                || leaves && scene.record().is_none() && is_its_name() && (!intent.is_mine || scene.is_in_settings()));
        // Any menu of a toolbar may hold the action, as "Mark" holds "As read".
        let is_toolbar_menu = intent.aim == Aim::Invoke
            && is_ours
            && control.is_popup()
            && el.role != Role::Combobox
            && !el.states.navigation
            && !leaves
            && control.is_command();
        let adds_row = !leaves
            && !control.has_row()
            && control.is_command()
            && control.means("add")
            && wishes.iter().any(|it| needs_a_row(scene, it));
        // Many applications keep Delete in a record's editor.
        let may_delete =
            intent.aim == Aim::Invoke && intent.verb.means("destroys") && scene.record().is_some() && opens_editor;
        let is_way = edits
            || may_delete
            || adds_row && !control.is_popup()
            || is_toolbar_menu
            || has_actions
            || is_settings
            || is_fold
            || is_section
            || leads
            || holds_it;
        if !is_way
            || is_only_verb && !edits
            || el.role == Role::Combobox && is_for_another_kind(scene.view, scene.turn.goal, control)
            || el.states.submits && !edits
            || control.is_popup() && !edits && !says_field && control.lacks_entry(may_hold_it)
        {
            return None;
        }
        let proposal = scene
            .unfold("menu", control)
            .then(|after| after.inside = after.inside.or(scene.record().map(|_| scene.reading)))
            .with("menu.edits", edits)
            .with("menu.actions", has_actions && (intent.aim == Aim::Invoke || renames))
            .with("menu.popup", has_actions && control.is_popup())
            .with("menu.only_entry", is_section && scene.pressable().filter(|it| it.is_standing).count() == 1)
            .with(
                "menu.lists_members",
                says_field && el.role == Role::Tab && wishes.iter().all(|it| it.setting.change != Change::Put),
            )
            .with(
                "menu.own",
                intent.is_mine
                    && is_fold
                    && (control.means("whose") || control.means("profile") || control.means("account")),
            )
            .with("menu.says_verb", has_actions && !is_menu)
            .with("menu.holds_it", holds_it || adds_row)
            .with(
                "menu.holds_verb",
                holds_it && intent.aim == Aim::Invoke && control.entries().iter().any(|it| invoke::has_verb(scene, it)),
            )
            .with("menu.settings", is_settings)
            .with("menu.says_field", says_field || adds_field)
            .with("menu.tab", el.role == Role::Tab && intent.aim != Aim::Invoke)
            .with("menu.renames", edits && (moves || control.means("renames")) == renames);
        Some(if edits && !adds_field || may_delete || exports { proposal } else { proposal.guess() })
    };
    scene.pressable().filter_map(propose).collect()
}

/// "Status: Open", on the page of a record of the intent's kind.
fn shows_a_status(scene: &Scene) -> bool {
    let is_it = |line: &Text| line.words.len() <= 4 && line.words.first().is_some_and(|word| word.text == "status");
    scene.is_of_kind() && scene.view.read().iter().any(is_it)
}

/// "More", "Actions", "Open header menu"
fn is_action_menu(scene: &Scene, control: &Control) -> bool {
    let is_called_menu = matches!(&control.name.words[..], [_, .., last] if last.kind() == Some(Kind::Menu))
        && control.el.role == Role::Button
        && !(control.means("collapse")
            || control.means("expand")
            || control.el.states.navigation
            || control.means("navigation")
            || is_users_own(&control.name));
    let has_actions = control.means("action") || control.means("tools") && control.name.words.len() <= 3;
    control.name.only_means("more")
        || is_called_menu
        || has_actions && !names_another_record(scene, control) && !scene.view.is_criterion(control)
}

/// "Folder actions" are none of a message's.
fn names_another_record(scene: &Scene, menu: &Control) -> bool {
    let is_other = |word: &Word| {
        word.means("record")
            && !scene.goes_without_saying(word)
            && !has_word(&scene.topic, word)
            && !word.means("whole")
    };
    !menu.has_row() && menu.name.words.len() == 2 && is_other(&menu.name.words[0])
}

/// A button in a form of its own, with nothing to send, only leads to another page.
fn has_fields(scene: &Scene, button: &Control) -> bool {
    scene.view.controls.iter().any(|other| other.el.form == button.el.form && !is_pressable(other))
}

/// Whether the wish adds a member to a table of the form, each of whose rows has a list that offers it.
fn needs_a_row(scene: &Scene, wish: &Wish) -> bool {
    let offers = |list: &Control| list.el.table_row.is_some() && best_option(wish.value, list).is_some();
    wish.setting.change == Change::Add && scene.view.able(Ability::Select).any(offers)
}
