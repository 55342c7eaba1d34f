//! Who "me" is: the name after "Signed in as", or on the menu that has "Log out".

use super::{
    intent::{Intent, Way},
    name::Name,
    pursuit::Pursuit,
    scene::is_users_own,
};
use crate::{
    language::Text,
    view::{Control, View},
};

pub fn is_account_menu(control: &Control) -> bool {
    control.entries().iter().any(|entry| entry.means("logout"))
}

pub fn is_me(value: &Name) -> bool {
    matches!(&value.words[..], [word] if word.means("oneself") && !word.is_specific())
}

/// Gives each setting whose value is "me" a way with the user's name.
pub fn name_the_user(intents: &mut [Intent], view: &View, pursuit: &mut Pursuit) {
    for setting in intents.iter_mut().flat_map(|intent| &mut intent.settings).filter(|it| it.guesses == 0) {
        let Some(field) = setting.ways.iter().find(|way| is_me(&way.value)).map(|way| way.field.clone()) else {
            continue;
        };
        pursuit.user = pursuit.user.take().or_else(|| users_name(view));
        // A list's filters address the user: "Assigned to you".
        let link = Name::implied(&format!("{} you", field.text));
        if view.controls.iter().any(|it| it.el.is_link() && link.stands_in(&it.name)) {
            setting.ways = vec![Way { field: Name::default(), value: link }];
        } else if let Some(user) = &pursuit.user {
            setting.ways.push(Way { field, value: Name::implied(user) });
        }
    }
}

fn users_name(view: &View) -> Option<String> {
    let menus = || view.controls.iter().filter(|it| is_account_menu(it));
    let after_greeting = |line: &Text| {
        let mut after = line.words.iter().skip_while(|word| !word.means("greeting"));
        let name = after.find(|word| !word.means("greeting") && !word.is_mark())?;
        // A name in small letters is one word, which a menu's entries may follow.
        let rest = line.source[name.at.start..].split(if name.proper { '\t' } else { ' ' }).next()?;
        Some(rest.trim_end_matches(['.', '!']).to_owned())
    };
    let greeted = menus().map(|it| &it.name).chain(view.read()).find_map(after_greeting);
    greeted.or_else(|| Some(menus().find(|it| !it.name.is_empty() && !is_users_own(&it.name))?.el.label.clone()))
}
