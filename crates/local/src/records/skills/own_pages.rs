//! Looks through the further pages of a record, such as its settings, for a field or an action.

use jev_cu_core::role::Role;

use super::fields::Wish;
use crate::{
    language::{Text, Word, likeness},
    records::{
        address::{belongs_to, is_address, last_part, subject_of},
        intent::Aim,
        scene::Scene,
        score::Proposal,
    },
    view::Control,
};

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let intent = scene.intent;
    let seeks = match intent.aim {
        Aim::Set | Aim::Invoke => scene.is_inside && !intent.is_for_all,
        Aim::Open => scene.is_inside && !intent.object.is_empty(),
        _ => false,
    };
    let is_mine_elsewhere = intent.is_mine && scene.record().is_none() && !scene.is_users_own();
    let shown = Text::new(&format!("{} ; {}", scene.view.screen.title, scene.heading.source));
    let subject = subject_of(&scene.view.screen.place, &shown);
    let Some(subject) = subject.filter(|it| seeks && !is_mine_elsewhere && is_the_record(scene, it)) else {
        return Vec::new();
    };
    let is_own = |link: &&Control| {
        is_address(&link.el.hints.href)
            && belongs_to(&link.el.hints.href, subject)
            && !link.el.states.selected
            && !scene.has_tried(link)
            && scene.listed_row(link).is_none()
            && scene.only_leads(link)
    };
    scene.links().filter(is_own).filter_map(|link| page(scene, link)).collect()
}

/// Whether the page's subject is the record that was found, or else the one on which the run began.
fn is_the_record(scene: &Scene, subject: &str) -> bool {
    let first = scene.turn.history.first().map_or(&scene.view.screen.place, |past| &past.place);
    match scene.record() {
        Some(record) => record.described || record.name.fit(&scene.topic).is_full(),
        None => belongs_to(first, subject) || scene.intent.is_mine,
    }
}

fn page(scene: &Scene, link: &Control) -> Option<Proposal> {
    let (intent, share) = (scene.intent, share_sought(scene, &link.name));
    let changes = intent.aim == Aim::Set || intent.verb.means("destroys");
    // A record's editor may be divided into pages such as "Basics" and "Dates".
    let is_editor = intent.aim == Aim::Set && last_part(&link.el.hints.href).means("edit") && !link.is_command();
    let is_settings = changes && link.name.only_means("properties") || is_editor;
    let is_further = changes
        && scene.topic.means("properties")
        && (link.el.role == Role::Tab && intent.aim == Aim::Set || link.name.only_means("advanced"));
    // "2 Branches" lists other records.
    let is_list = link.name.words.iter().any(|word| word.number().is_some()) && intent.aim != Aim::Open;
    (share > 0.0 && !is_list || is_settings || is_further).then(|| {
        let proposal = scene.visit("own_page", link).guess().with("own_page.settings", is_settings);
        proposal.with("own_page.sought", share).with("own_page.named", share > 0.99 && link.name.words.len() > 1)
    })
}

/// How much of the label is a word for what the intent still lacks.
fn share_sought(scene: &Scene, label: &Text) -> f32 {
    let (intent, wishes) = (scene.intent, Wish::open(scene));
    let values = wishes.iter().map(|wish| wish.value).filter(|value| !value.is_specific());
    let fields = wishes.iter().filter(|wish| !wish.setting.is_title).map(|wish| wish.field);
    let verb = (intent.aim == Aim::Invoke).then_some(&intent.verb);
    let kind = (!intent.kind.means("record")).then_some(&intent.kind);
    let names = fields.chain(values).chain(verb).chain(kind).chain([&intent.object]);
    let sought: Vec<&Word> = names.flat_map(|name| name.telling()).filter(|word| !word.is_kind()).collect();
    let says = |word: &&Word| word.weight() > 0.0 && word.number().is_none() && !word.is_kind() && !word.is_mark();
    let words: Vec<&Word> = label.words.iter().filter(says).collect();
    let found = words.iter().filter(|word| sought.iter().any(|own| likeness(own, word) > 0.0)).count();
    found as f32 / words.len().max(1) as f32
}
