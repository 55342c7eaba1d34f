//! Values whose field is split, hidden or named in another way than the goal's.

use jev_cu_core::{
    role::Role,
    screen::{Ability, Dialog, Element, Screen},
};

use crate::{intents::holding, stage::*, tables::site};

fn titled(title: &str, elements: Vec<Element>) -> Stage {
    site(title, [elements, vec![submit("Save")]].concat())
}

#[test]
fn a_persons_name_fills_first_and_last_name() {
    let contact = || titled("Add contact", vec![field("First name"), field("Last name")]);
    let user = || titled("Add user", vec![field("Username"), field("First name"), field("Last name")]);
    expect(contact, &[("Add a contact called Ada King", "type First name=Ada; type Last name=King; click Save; done")]);
    expect(user, &[("Add a user called ada", "type Username=ada; click Save; done")]);
}

#[test]
fn an_editor_in_a_frame_is_sent_with_the_form_around_it() {
    let editor = with(field("Content"), |el| {
        (el.form, el.frame, el.states.multiline) = (Some(2), Some(Default::default()), true)
    });
    let post = || titled("Add post", vec![field("Title"), editor.clone()]);
    expect(
        post,
        &[(
            r#"Add a post titled "Rye" with the content "Feed it""#,
            "type Title=Rye; type Content=Feed it; click Save; done",
        )],
    );
}

#[test]
fn a_state_may_begin_with_a_preposition() {
    let book = |on| move || titled("Emma | Edit book", vec![holding("Title", "Emma"), checkbox("In stock", on)]);
    expect(book(false), &[("Mark Emma as in stock", "click In stock; click Save; done")]);
    expect(book(true), &[("Put Emma out of stock", "click In stock; click Save; done")]);
}

#[test]
fn an_old_value_in_the_goal_is_no_place() {
    let book = || titled("Emma | Edit book", vec![holding("Title", "Emma"), holding("Price", "9")]);
    expect(book, &[("Change the price of Emma from 9 to 12", "type Price=12; click Save; done")]);
}

#[test]
fn a_box_enables_the_field_after_it() {
    let locked = with(holding("phone", "555"), |el| (el.states.disabled, el.abilities) = (true, Vec::new()));
    let row = || {
        titled("Ada | Edit row", vec![in_row("phone TEXT", checkbox("Update", false)), locked.clone()]).on(
            "click Update (phone TEXT)",
            |screen| {
                let phone = screen.elements.iter_mut().find(|el| el.label == "phone").expect("the field");
                (phone.states.disabled, phone.abilities) = (false, vec![Ability::Type]);
            },
        )
    };
    expect(row, &[("Change the phone of Ada to 777", "click Update (phone TEXT); type phone=777; click Save; done")]);
}

#[test]
fn the_browsers_own_prompt_takes_a_new_records_name() {
    let prompt = |screen: &mut Screen| {
        let inside = |el| with(el, |el| (el.form, el.context.dialog) = (None, "Caption".into()));
        let controls = [field("Caption"), button("OK"), button("Cancel")].map(inside);
        add(screen, controls);
        screen.elements.retain(|el| !el.context.dialog.is_empty());
        screen.dialog =
            Some(Dialog { title: "Caption".into(), modal: true, native: Some("prompt".into()), ..Dialog::default() });
    };
    let labels = || {
        site("Labels", vec![button("Create label")])
            .on("click Create label", prompt)
            .on("click OK", |screen| screen.dialog = None)
    };
    let moves = labels().run("Create a label called Recipes");
    assert!(moves.starts_with("click Create label; type Caption=Recipes; click OK"), "{moves}");
}

#[test]
fn me_is_whoever_the_account_menu_says() {
    let list = |label: &str, entries: &str| {
        with(button(label), |el| (el.states.popup, el.hints.entries) = (true, entries.into()))
    };
    let issue = || {
        site("Issue", vec![list("Account", "Settings\nSign out"), list("Assignees", "kim\ntom")])
            .on("click Account", |screen| screen.text.push_str("Signed in as kim"))
            .on("click Assignees", |screen| add(screen, ["kim", "tom"].map(|name| control(Role::Option, name))))
    };
    let moves = issue().run("Assign it to me");
    assert!(moves.starts_with("click Account; click Assignees; click kim"), "{moves}");
}
