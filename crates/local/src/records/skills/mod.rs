//! Skills for applications that keep records. Each only proposes, and the scorer chooses.

mod builder;
mod create;
mod dates;
mod every_row;
mod fields;
mod filter;
mod find;
mod invoke;
mod labels;
mod navigate;
mod nth_row;
mod open;
mod own_name;
mod own_pages;
mod paging;
mod pickers;
mod rewrite;
mod search;
mod send;
mod settings;
mod sign_in;
mod sort;
mod ticked;
mod toggles;
mod verify;
mod within;

pub use create::adds_another_kind;
pub use invoke::names_a_part;
pub use verify::confirmation;

use super::{intent::Aim, pursuit::Stage, scene::Scene, score::Proposal};

/// Every candidate for the intent's next step.
pub fn propose(scene: &Scene) -> Vec<Proposal> {
    if scene.intent.is_for_all && scene.intent.aim == Aim::Filter && scene.pursuit.reading.is_none() {
        return Vec::new();
    }
    let begun = match scene.pursuit.stage {
        Stage::Free => search::await_results(scene).into_iter().collect(),
        Stage::Picking { .. }
        | Stage::Typed { .. }
        | Stage::Picked { .. }
        | Stage::Marked { .. }
        | Stage::Toggled { .. } => pickers::go_on(scene),
        Stage::Building { setting, way, column, newest } => builder::go_on(scene, setting, way, column, newest),
        Stage::Querying { field } => search::send(scene, field),
        Stage::Chosen { list } => ticked::run_chosen(scene, list),
        Stage::Sent { presses } => verify::sent(scene, presses),
        Stage::Sorting { clicks } => sort::propose(scene, clicks),
        Stage::Followed => verify::followed(scene),
    };
    if !begun.is_empty() {
        return begun;
    }
    let mut proposals = match scene.intent.aim {
        Aim::SignIn => return sign_in::propose(scene),
        Aim::Set | Aim::Create | Aim::Filter if scene.pursuit.settled.len() == scene.intent.settings.len() => {
            return send::propose(scene);
        }
        Aim::Open if let Some(nth) = scene.intent.nth => nth_row::propose(scene, nth).into_iter().collect(),
        Aim::Open if scene.intent.is_of_this => return open::part_of_this(scene),
        Aim::Open => open::propose(scene),
        Aim::Turn => return paging::turn(scene),
        Aim::Search => search::asked(scene),
        Aim::Filter => filter::propose(scene),
        Aim::Sort => sort::propose(scene, 0),
        Aim::Set => fields::propose(scene),
        Aim::Create if create::exists_already(scene) => return Vec::new(),
        Aim::Create => create::propose(scene),
        Aim::Invoke => invoke::propose(scene),
    };
    proposals.extend(find::propose(scene));
    proposals
}
