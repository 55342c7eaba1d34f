//! Who "me" is: the name on the menu that has "Log out".

use super::{
    intent::{Intent, Way},
    name::Name,
    scene::is_users_own,
};
use crate::view::{Control, View};

pub fn is_account_menu(control: &Control) -> bool {
    control.entries().iter().any(|entry| entry.means("logout"))
}

/// Gives each setting whose value is "me" a further way, with the user's name.
pub fn name_the_user(intents: &mut [Intent], view: &View) {
    let is_me = |way: &&Way| matches!(&way.value.words[..], [word] if word.means("oneself") && !word.is_specific());
    for setting in intents.iter_mut().flat_map(|intent| &mut intent.settings).filter(|it| it.guesses == 0) {
        let Some(field) = setting.ways.iter().find(is_me).map(|way| way.field.clone()) else { continue };
        let menu =
            view.controls.iter().find(|it| is_account_menu(it) && !it.name.is_empty() && !is_users_own(&it.name));
        setting.ways.extend(menu.map(|menu| Way { field, value: Name::implied(&menu.el.label) }));
    }
}
