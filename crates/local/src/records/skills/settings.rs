//! The way to a field that belongs to no record: through the settings, or the user's own profile.

use jev_cu_core::role::Role;

use super::{fields::Wish, find};
use crate::{
    language::Text,
    records::{
        address::{is_address, last_part, page_of, path_of},
        intent::{Aim, Change},
        scene::Scene,
        score::Proposal,
    },
    skills::unfolds,
    view::Control,
};

/// A field that belongs to no named record may be a setting. On a record's own form it is that record's, or missing.
pub fn seeks_a_setting(scene: &Scene) -> bool {
    let intent = scene.intent;
    // A tag is added to a record, and never to the settings.
    let is_label = |wish: &Wish| wish.setting.change != Change::Put && wish.field.means("grouping");
    let is_filled = |field: &Control| field.is_field() && !field.el.value.is_empty() && scene.view.is_posted(field);
    let has_form = || scene.view.controls.iter().any(is_filled);
    intent.aim == Aim::Set
        && intent.records.is_empty()
        && intent.kind.is_empty()
        // Another reading has found a record of that name.
        && !scene.pursuit.has_entered
        && !Wish::open(scene).iter().any(is_label)
        && (intent.is_mine
            || scene.is_in_settings()
            || (scene.pursuit.looks > 0 || !has_form()) && !scene.is_of_first_record())
}

pub fn to_settings(scene: &Scene, link: &Control) -> Option<Proposal> {
    let (intent, href) = (scene.intent, &link.el.hints.href);
    let says = |concept: &str| link.name.means(concept) && link.name.words.len() <= 4;
    let is_profile =
        link.el.states.navigation && (Text::code(path_of(href)).means("profile") || last_part(href).source == "me");
    // A theme or a language may be the user's own, though the goal does not say "my".
    let may_be_own =
        intent.is_mine || scene.pursuit.looks > 0 && Wish::open(scene).iter().any(|it| it.field.means("preference"));
    let is_own = may_be_own && (says("profile") || says("account") || says("preferences") || is_profile);
    let holds_own = may_be_own && link.entries().iter().any(|it| it.means("profile") || it.means("account"));
    let is_in_own_menu = intent.is_mine && link.fresh && says("settings") && link.area().means("profile");
    let is_users = link.name.words.first().is_some_and(|word| word.means("whose"));
    let is_own = is_own || holds_own || is_in_own_menu || intent.is_mine && is_users && says("own_page");
    let holds_settings = link.entries().iter().any(|it| it.means("settings"))
        && !intent.verb.means("moves")
        && !scene.is_in_settings()
        && !is_address(href);
    let is_named =
        says("settings") || holds_settings || is_own || link.name.only_means("administers") && !intent.is_mine;
    let is_hub = !is_named && is_address(href) && link.name.only_means("hub");
    let is_named = is_named || is_hub;
    let (here, there) = (path_of(page_of(&scene.view.screen.place)), path_of(page_of(href)));
    let shared = here.bytes().zip(there.bytes()).take_while(|(a, b)| a == b).count();
    let folder = here.rfind(['/', '=']).map_or(0, |at| at + 1);
    // The pages of one settings screen share the start of their addresses.
    let is_sister = scene.is_in_settings()
        && is_address(href)
        && here != there
        && (shared > folder + 3 || shared >= folder && Text::code(&here[..folder]).means("settings"));
    let leads = is_address(href) || link.el.role == Role::Link || link.el.states.navigation || unfolds(link);
    if !(is_named && leads || is_sister) || link.el.states.selected || scene.listed_row(link).is_some() {
        return None;
    }
    let says_field = Wish::open(scene).iter().any(|wish| wish.field.fit(&link.name).recall > 0.0);
    let proposal =
        if holds_own && !says("profile") { scene.unfold("settings", link) } else { scene.visit("settings", link) }
            .guess();
    Some(
        proposal
            .with("settings.hub", is_hub)
            .with("settings.own", is_own && intent.is_mine)
            .with("settings.fresh", link.fresh)
            .with("settings.sister", is_sister)
            .with("settings.says_field", says_field)
            .with("settings.there_already", !is_sister && scene.is_in_settings())
            .with("go.nearby", !is_sister && find::is_nearby(scene, link)),
    )
}
