//! Sends the form, once every setting holds.

use jev_cu_core::{
    decision::{Decision, Operation},
    role::Role,
};

use super::{sign_in, verify};
use crate::{
    language::{Text, Word, likeness},
    records::{
        address::query_of,
        intent::{Aim, Change, Setting},
        name::is_plural,
        pursuit::{Changed, Stage},
        scene::Scene,
        score::{Move, Proposal},
    },
    view::Control,
    work::plain,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    if scene.intent.aim == Aim::Create && scene.pursuit.changed.is_none() {
        return vec![scene.fail("opened the form for a new record, and has nothing to enter in it".into())];
    }
    if scene.intent.verb.means("destroys") && scene.pursuit.changed.is_none() {
        return vec![scene.fail("found nothing to remove".into())];
    }
    if let Some(typing) = sign_in::new_password(scene) {
        return vec![typing];
    }
    let Some(changed) = scene.pursuit.changed.filter(|_| !scene.keeps_form_open) else {
        return vec![verify::met(scene)];
    };
    // A preview is a new page, with new numbers for the same form.
    let changed = if scene.pursuit.previewed { previewed_field(scene).unwrap_or(changed) } else { changed };
    let last = scene.last_action();
    let was_used = scene
        .turn
        .history
        .iter()
        .flat_map(|past| &past.target)
        .any(|it| it.index == changed.control && it.role != Role::Link);
    if was_used && !scene.pursuit.previewed && last.is_some_and(|past| past.evidence.arrival.is_some()) {
        return verify::sent(scene, 1);
    }
    // A filter that has reached the address is in force already.
    if scene.intent.aim == Aim::Filter
        && last.is_some_and(|past| query_of(&past.place) != query_of(&scene.view.screen.place))
        && was_used
    {
        return vec![verify::met(scene)];
    }
    let proposals = buttons(scene, changed);
    if proposals.iter().any(|proposal| proposal.features.score() > 0.0) {
        return proposals;
    }
    let submits =
        || scene.pressable().filter(|it| it.el.states.submits && it.el.form == changed.form && changed.form.is_some());
    // Some forms offer their Submit only after a preview, which Enter would bring up too.
    if let Some(preview) = submits().next().filter(|it| it.name.only_means("previews")) {
        let has_tried = last.and_then(|past| past.target.as_ref()).is_some_and(|it| it.label == preview.el.label);
        return vec![if has_tried {
            scene.fail("found no way to send the form that it filled in".into())
        } else {
            scene.press("follow", preview).then(|after| after.previewed = true)
        }];
    }
    let control = scene.view.control(changed.control);
    let is_typed = last.is_some_and(|past| past.kind == Operation::TypeText);
    let typed_in = control.filter(|field| field.is_field() && field.el.role != Role::Combobox);
    // What a field asks its server for suggestions looks like a write.
    // So does a layout that is saved in the background while a name's editor is still open.
    let renames = scene.intent.aim == Aim::Set && scene.intent.settings.iter().any(|it| it.is_title);
    let is_unsent = is_typed
        && typed_in.is_some_and(|field| field.suggests() || renames && scene.is_inside && !field.el.states.multiline);
    let was_written = was_written(scene, changed) && !is_unsent;
    let is_unwritten = scene.view.screen.report.watched && !was_written;
    let is_posted = verify::is_posted(scene);
    let is_of_record = scene.intent.aim == Aim::Set && !scene.intent.kind.is_empty() && scene.view.is_site();
    let adds = scene.intent.settings.iter().all(|it| it.change == Change::Add);
    vec![match typed_in {
        Some(field)
            if is_typed
                && (!was_written || scene.intent.aim == Aim::Create)
                && !field.el.states.multiline
                && (scene.intent.aim != Aim::Set || scene.pursuit.inside.is_some() || is_posted || adds) =>
        {
            scene.change("follow", enter()).stage(Stage::Sent { presses: 1 })
        }
        _ if scene.intent.aim == Aim::Create
            || (scene.pursuit.inside.is_some() || is_of_record && is_unwritten)
                && typed_in.is_some()
                && !was_written =>
        {
            scene.fail("found no way to send the form that it filled in".into())
        }
        _ if control.is_some_and(|list| list.is_popup() && !was_written && !shows_a_value(scene, list)) => {
            scene.fail("made its choice, and saw no sign that it took effect".into())
        }
        _ if scene.intent.aim == Aim::Set
            && (is_posted || scene.pursuit.depth > 0 && changed.form.is_some())
            && is_unwritten =>
        {
            scene.fail("changed a field, and saw no sign that it was saved".into())
        }
        _ => verify::met(scene),
    }]
}

fn previewed_field(scene: &Scene) -> Option<Changed> {
    let preview = scene.pressable().find(|it| it.el.states.submits && it.name.only_means("previews"))?;
    Some(Changed { control: scene.view.controls[..preview.order].last()?.el.index, form: preview.el.form })
}

/// Whether the server has taken a write since the control was used.
fn was_written(scene: &Scene, changed: Changed) -> bool {
    let history = scene.turn.history;
    let used = history.iter().rposition(|past| past.target.as_ref().is_some_and(|it| it.index == changed.control));
    history[used.unwrap_or(history.len())..].iter().flat_map(|past| &past.evidence.writes).any(|it| it.is_accepted())
}

fn shows_a_value(scene: &Scene, list: &Control) -> bool {
    let shown = Text::new(&format!("{} ; {} ; {}", list.el.value, list.el.label, list.el.context.row));
    let is_shown = |setting: &Setting| setting.ways.iter().any(|way| way.value.fit(&shown).is_full());
    scene.intent.settings.iter().any(|setting| is_shown(setting) != (setting.change == Change::Remove))
}

pub fn enter() -> Decision {
    Decision { key: Some("Enter".into()), ..plain(Operation::PressKey) }
}

/// The buttons that may send the form of the changed control.
pub fn buttons(scene: &Scene, changed: Changed) -> Vec<Proposal> {
    let intent = scene.intent;
    let field = scene.view.control(changed.control);
    let form = field.map_or(changed.form, |field| field.el.form);
    let reads = matches!(intent.aim, Aim::Filter | Aim::Search);
    // A filter that a script has drawn may stand apart from the form that sends it.
    let form = form.filter(|_| {
        !reads
            || scene
                .pressable()
                .any(|it| it.el.form == form && (it.el.role == Role::Button || it.means("narrows") && !it.is_popup()))
    });
    let was_written = was_written(scene, changed);
    let propose = |button: &Control| {
        let el = button.el;
        let is_near = form.is_some() && el.form == form;
        let is_verb = |word: &Word| !is_plural(word) && intent.verb.telling().any(|verb| likeness(verb, word) > 0.0);
        let says_verb =
            intent.aim != Aim::Filter && button.name.words.first().is_some_and(is_verb) && !intent.verb.means("delete");
        let is_tick = ["check", "✓", "✔"].contains(&el.label.as_str()) && el.role == Role::Button && !button.has_row();
        let agrees =
            is_tick || is_near && el.states.submits && button.name.words.first().is_some_and(|word| word.means("yes"));
        let saves = if reads { button.means("narrows") } else { button.means("saves") || agrees };
        let is_foreign = form.is_some() && el.form.is_some() && !is_near;
        // A page of several forms repeats "Go" as a list's rows would.
        let ends_its_form = is_near
            && el.states.submits
            && field.is_some_and(|field| {
                let is_twin = |other: &Control| {
                    other.el.form == form && other.el.label == el.label && other.order != button.order
                };
                el.table_row.is_none()
                    && (!scene.pressable().any(is_twin)
                        || field.el.table_row.is_some() && el.context.row.contains(&field.el.label))
            });
        let is_other_row = field.filter(|_| !scene.is_recent(button) && !ends_its_form).is_some_and(|field| {
            scene.listed_row(button).is_some_and(|row| !row.members.iter().any(|member| std::ptr::eq(*member, field)))
        });
        // Beside a form's Save, "Change" belongs to one of its fields.
        let is_its_save = |it: &Control| it.el.states.submits && it.el.form == form && it.name.only_means("save");
        let is_for_field =
            is_near && !saves && !reads && button.name.only_means("edit") && scene.pressable().any(is_its_save);
        if is_foreign
            || is_for_field
            || is_other_row
            || !is_near
                && (form.is_some() || el.states.navigation)
                && button.is_popup()
                && el.context.dialog.is_empty()
                && el.states.expanded != Some(true)
            || (el.states.popup || el.states.expanded.is_some()) && !saves
            || el.role == Role::Tab
            || el.states.selected && !saves
            || !(saves || is_near && el.states.submits || says_verb && el.role == Role::Button)
        {
            return None;
        }
        // "Add comment" sends the comment.
        let names_field = |word: &Word| {
            intent.verb.means("answers") && intent.verb.words.iter().any(|own| own.stem == word.stem)
                || intent
                    .settings
                    .iter()
                    .filter(|it| it.change == Change::Add)
                    .flat_map(|it| &it.ways)
                    .any(|way| way.field.head().is_some_and(|own| own.stem == word.stem))
        };
        let is_plain = |word: &&Word| {
            word.weight() == 0.0
                || agrees
                || word.means("saves")
                || word.means("narrows")
                || word.means("edit")
                || is_verb(word)
                || is_near && names_field(word)
                || scene.goes_without_saying(word)
        };
        let extra = button.name.words.iter().filter(|word| !is_plain(word)).count();
        let is_suspect = extra > 1
            || reads && button.means("ticks")
            || scene.listed_row(button).is_some()
            || el.states.expanded.is_some();
        if extra > 0 && !el.states.submits && is_suspect {
            return None;
        }
        let turns_away =
            button.name.words.iter().any(|word| (word.means("retreat") || word.means("previews")) && !is_verb(word));
        let sends_a_draft = intent.kind.means("draft") && !says_verb && (button.means("send") || button.means("post"));
        let gap = field.map_or(0, |field| button.order.abs_diff(field.order));
        let proposal = scene
            .press("send", button)
            .stage(Stage::Sent { presses: 1 })
            .with("send.same_form", is_near && (el.states.submits || extra == 0))
            .with("send.submits", el.states.submits)
            .with("send.says_so", saves)
            .with(
                "send.says_filter",
                intent.aim == Aim::Filter
                    && (button.name.only_means("filter") || button.name.only_means("apply"))
                    && field.is_some_and(|it| !it.is_search()),
            )
            .with(
                "send.says_verb",
                says_verb && (el.states.submits || !intent.verb.means("edit") && !intent.verb.means("add")),
            )
            .with("send.extra_words", extra.min(3) as f32)
            .with("send.turns_away", turns_away || !reads && button.means("search") || sends_a_draft)
            .with("send.draft", button.means("draft"))
            .with(
                "send.adds",
                intent.aim == Aim::Set
                    && !scene.is_adding
                    && button.means("add")
                    && !(is_near && el.states.submits && button.name.words.iter().any(names_field))
                    && (!says_verb || extra > 0 || el.role == Role::Link)
                    && !el.states.icon,
            )
            .with("send.saved_already", was_written && !el.states.submits && intent.aim != Aim::Create)
            .with("send.came_with_field", scene.is_recent(button) && field.is_some_and(|it| scene.is_recent(it)))
            .with("send.link", el.role == Role::Link && !is_near)
            .with("send.dialog", !el.context.dialog.is_empty())
            .with("send.distance", (gap as f32).ln_1p());
        Some(proposal)
    };
    let mut proposals: Vec<Proposal> = scene.pressable().filter_map(propose).collect();
    // A long form repeats its button at the top and the bottom.
    proposals.sort_by(|a, b| b.features.score().total_cmp(&a.features.score()));
    let label = |proposal: &Proposal| match &proposal.what {
        Move::Change(decision) => decision.target.and_then(|index| scene.view.control(index)).map(|it| &it.el.label),
        _ => None,
    };
    proposals.dedup_by(|a, b| label(a) == label(b));
    proposals
}
