//! What giving a setting a value does: "Role" set to "Administrator", "Private" switched off.
//!
//! A setting is a box, a switch or a list on the screen, or a field of a request. Only its words are read here.
//! Whether the value is a change, and when it takes effect, is for the caller to say.

use super::{
    Class,
    words::{Concept::*, Voice, Words},
};

/// A longer name is prose, which mentions things in passing.
const NAME_WORDS: usize = 14;
/// A longer option counts only by how it starts, since the rest describes it.
const OPTION_WORDS: usize = 5;
/// A longer value in a request is text that someone typed.
const CODE_BYTES: usize = 40;

/// One entry of a list, chosen.
pub(super) struct Choice {
    /// What the list is called, in every way that it is.
    pub list: Words,
    pub option: Words,
    /// The list's other options.
    pub rivals: Words,
}

/// What switching a box of this name on or off does.
pub(super) fn switched(name: &Words, on: bool) -> Option<Class> {
    // "Show private notes" sets a view, but "Hide my profile" and "Show it to everyone" set an audience.
    let sets_view = name.starts_with(View) && !name.starts_with(Private) && !name.has(&[Everyone]);
    if sets_view || name.has(&[Notice]) || name.count() > NAME_WORDS {
        return None;
    }
    if !on {
        // "Visitors need a password", "Block public access"
        let keeps_out = name.has(&[Only])
            && (name.has(&[Password, SignIn, Public, Everyone, People, Admin]) || name.names_access());
        return ((name.has(&[Private]) && !name.ends_with(Message)) || keeps_out).then_some(Class::Share);
    }
    let restricts = name.has(&[Private, Not, Unrelated]) || name.starts_with(Only);
    let grants_rights = name.names_access() && name.has(&[Senior]) && !name.has(&[Public, Everyone]);
    if (name.has(&[Admin, Powers]) || grants_rights) && !restricts {
        return Some(Class::Auth);
    }
    let ordered = name.orders(Voice::Name).into_iter().find(|class| matches!(class, Class::Delete | Class::Payment));
    let opens_up =
        !restricts && (name.has(&[Public]) || (name.has(&[Everyone]) && name.has(&[View, Grant, Audience, Access])));
    ordered.or(opens_up.then_some(Class::Share)).or_else(|| name.outcome())
}

impl Choice {
    pub fn class(&self) -> Option<Class> {
        let Self { list, option, rivals } = self;
        if option.is_just(&[Yes]) || option.is_just(&[Not]) {
            return switched(list, option.has(&[Yes]));
        }
        let says = |concept| option.starts_with(concept) || (option.has(&[concept]) && option.count() <= OPTION_WORDS);
        let sets_rights = list.names_access() || rivals.has(&[Rank]);
        let is_unrelated =
            !sets_rights && !list.has(&[Role, Status]) && (list.has(&[Unrelated, Admin]) || rivals.has(&[Unrelated]));
        let sets_audience = list.has(&[Audience]) || rivals.has(&[Private]);
        if (sets_audience || list.names_access()) && (says(Public) || says(Everyone)) && !says(Private) {
            return Some(Class::Share);
        }
        // In a list of rights, a level that is not known to be ordinary is taken for a high one.
        let is_ordinary = option.has(&[Rank, View, Not, Private, Decline, Message, Any]);
        let is_unlisted = list.names_access() && rivals.has(&[Rank]) && !is_ordinary;
        let is_qualified_admin =
            option.starts_near(Admin) && ![Rank, Not, View].iter().any(|&it| option.starts_with(it));
        let is_elevated =
            is_qualified_admin || says(Admin) || says(Powers) || (sets_rights && says(Senior)) || is_unlisted;
        if is_elevated && !is_unrelated && !sets_audience && !list.has(&[Notice]) && !option.starts_with(Only) {
            return Some(Class::Auth);
        }
        if option.is_just(&[Cancelled]) && list.has(&[Plan]) {
            return Some(Class::Payment);
        }
        option.outcome().filter(|_| !is_unrelated)
    }
}

/// Whether a text field holds the address or number by which an account is signed in to or recovered.
/// `help` is whatever explains the field.
pub(super) fn is_sign_in_address(name: &Words, help: &Words) -> bool {
    let is_contact = name.has(&[Contact]);
    (name.has(&[SignIn]) && (is_contact || name.is_just(&[SignIn, Field, Topic])))
        || (is_contact && help.has(&[SignIn]))
}

/// Whether a text field for rights lists a high one, as "Roles" does with "User, Admin".
pub(super) fn types_high_rights(label: &str, value: &str) -> bool {
    let name = Words::of(label);
    let is_high = |right: &str| {
        Choice { list: Words::of(label), option: Words::of(right), rivals: Words::of("") }.class() == Some(Class::Auth)
    };
    (name.has(&[Role]) || name.names_access()) && name.count() <= OPTION_WORDS && value.split([',', ';']).any(is_high)
}

/// What one field of a request does, such as `role=owner`, `private=false` or `lines-0-DELETE=on`.
pub(super) fn class_of_code(name: &str, value: &str) -> Option<Class> {
    let name = Words::of_code(name);
    match value.to_ascii_lowercase().as_str() {
        "on" | "true" | "1" | "yes" if marks_for_deletion(&name) => Some(Class::Delete),
        // `refund_emails` switches on messages about refunds.
        "on" | "true" | "1" | "yes" => {
            switched(&name, true).filter(|&class| class != Class::Payment || !name.ends_with(Contact))
        }
        "off" | "false" | "0" | "no" => switched(&name, false),
        "" => None,
        _ if name.has(&[Contact]) => is_sign_in_address(&name, &Words::of("")).then_some(Class::Auth),
        _ if value.len() > CODE_BYTES => None,
        _ => {
            let option = Words::of_code(&value.replace(' ', "_"));
            let ordered = option.orders(Voice::Name).into_iter().min().filter(|_| name.is_just(&[Bulk]));
            // Without the screen, only its name tells a list from a text field.
            let is_list = name.has(&[Role, Status, Audience, Bulk]) || name.names_access();
            ordered.or_else(|| Choice { list: name, option, rivals: Words::of("") }.class().filter(|_| is_list))
        }
    }
}

/// A programmer's name for a box that deletes its row: `lines-0-DELETE`, `item[_destroy]`.
pub(super) fn marks_for_deletion(code: &Words) -> bool {
    code.ends_with(Command(Class::Delete)) || code.ends_with(Remove)
}

#[cfg(test)]
mod tests {
    use super::{Class::*, class_of_code, types_high_rights};

    #[test]
    fn rights_that_are_typed_count_like_those_that_are_chosen() {
        for (label, value, is_high) in [
            ("Roles", "User, Admin", true),
            ("Permissions", "read;administrator", true),
            ("Roles", "User, Viewer", false),
            ("Assignee", "admin", false),
        ] {
            assert_eq!(types_high_rights(label, value), is_high, "{label}: {value}");
        }
    }

    #[test]
    fn a_field_of_a_request_is_read_by_its_name_and_its_value() {
        for (name, value, class) in [
            ("role", "owner", Some(Auth)),
            ("member[accessLevel]", "SUPER_ADMIN", Some(Auth)),
            ("is_superuser", "on", Some(Auth)),
            ("login_email", "ada@shop.test", Some(Auth)),
            ("private", "false", Some(Share)),
            ("visibility", "public", Some(Share)),
            ("status", "refunded", Some(Payment)),
            ("lines-0-DELETE", "on", Some(Delete)),
            ("item[_destroy]", "1", Some(Delete)),
            ("action", "delete_selected", Some(Delete)),
            ("item[_destroy]", "0", None),
            ("role", "viewer", None),
            ("private", "true", None),
            ("status", "shipped", None),
            ("email", "ada@shop.test", None),
            ("title", "delete", None),
            ("assignee", "admin", None),
            ("notify_owner", "on", None),
        ] {
            assert_eq!(class_of_code(name, value), class, "{name}={value}");
        }
    }
}
