//! Signs in with the name that the goal gives and the caller's secret.

use jev_cu_core::decision::{Decision, Known, KnownKind, Operation, TextChoice};

use super::{
    fields::{self, typing},
    send::enter,
};
use crate::{
    language::Text,
    records::{intent::Aim, pursuit::Stage, scene::Scene, score::Proposal},
    view::Control,
    work::aimed,
};

/// The caller's one secret, for each password field of the form for a new record.
pub fn new_password(scene: &Scene) -> Option<Proposal> {
    let form = scene.pursuit.changed.filter(|_| scene.intent.aim == Aim::Create)?.form;
    let is_empty = |it: &&Control| it.el.hints.input == "password" && it.el.value.is_empty() && it.el.form == form;
    let field = scene.view.controls.iter().find(is_empty)?;
    let text = Some(TextChoice::Known(password_among(scene.turn.known)?.name.clone()));
    Some(scene.change("follow", Decision { text, ..aimed(Operation::TypeText, field) }))
}

fn password_among(known: &[Known]) -> Option<&Known> {
    let secrets: Vec<&Known> = known.iter().filter(|known| known.kind == KnownKind::Secret).collect();
    secrets.iter().find(|known| secrets.len() == 1 || Text::code(&known.name).means("password")).copied()
}

pub fn propose(scene: &Scene) -> Vec<Proposal> {
    let controls = &scene.view.controls;
    let Some(at) = controls.iter().position(|field| field.is_field() && field.el.hints.input == "password") else {
        let leads_there =
            |link: &&Control| link.name.only_means("login") && !link.el.states.submits && !scene.has_tried(link);
        return scene.pressable().find(leads_there).map(|link| scene.visit("follow", link)).into_iter().collect();
    };
    if scene.pursuit.settled.len() < scene.intent.settings.len() {
        return fields::among(scene, &controls.iter().collect::<Vec<_>>());
    }
    let password = &controls[at];
    let secret = password_among(scene.turn.known);
    let user = controls[..at].iter().rfind(|field| field.is_field() && field.el.form == password.el.form);
    let name = &scene.intent.object.text;
    let (Some(secret), Some(user), false) = (secret, user, name.is_empty()) else { return Vec::new() };
    let proposal = if user.el.value != *name {
        scene.change("follow", typing(scene, user, name.clone()))
    } else if password.el.value.is_empty() {
        let text = Some(TextChoice::Known(secret.name.clone()));
        scene.change("follow", Decision { text, ..aimed(Operation::TypeText, password) })
    } else {
        let buttons = || scene.pressable().filter(|button| button.el.form == password.el.form);
        let button = buttons()
            .find(|it| it.el.states.submits && it.means("login"))
            .or_else(|| buttons().find(|it| it.el.states.submits));
        scene
            .change("follow", button.map_or_else(enter, |it| aimed(Operation::Click, it)))
            .stage(Stage::Sent { presses: 1 })
    };
    vec![proposal]
}
