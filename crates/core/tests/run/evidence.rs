//! Whatever the page or the server says against done wins, whoever claims it.

use jev_cu_core::{
    action::Action,
    decision::{Decision, Operation, TextChoice, Turn},
    driver::Acted,
    evidence::{Arrival, Message, MessageKind, Report, Write},
    gate::Class,
    replay::Replay,
    role::Role,
    run::{DeciderKind, Ground, Outcome, Status, Task},
    screen::{Element, Form, Screen},
    trace::{self, Event},
};
use serde_json::{Value, json};

use crate::world::*;

const GOAL: &str = "Set my nickname to \"Mo\" and save";
const DECIDERS: [&str; 4] = ["jev", "local", "callback", "replay"];

fn profile() -> Screen {
    let mut screen = page(vec![field(1, "Nickname"), button(2, "Save")]);
    screen.elements.iter_mut().for_each(|element| element.form = Some(1));
    screen.elements[1].states.submits = true;
    screen.forms = vec![Form { id: 1, method: "post".into(), ..Form::default() }];
    screen
}

/// Shows the receipt that a replay expects, whatever the status, so that only the evidence can object.
fn answered(screen: &mut Screen, status: u16) {
    let url = "https://shop.test/save?token=1".into();
    let write = Write { method: "POST".into(), url, status: Some(status), ..Write::default() };
    screen.report = Report { watched: true, writes: vec![write], arrival: None };
    screen.text += "\nThank you";
}

/// Plays the first `steps` of typing and saving with that decider, and then claims done for good.
fn play(decider: &str, steps: usize, on_save: fn(&mut Screen)) -> (Outcome, World) {
    let mut world = World::new(profile(), vec![]);
    world.app = Box::new(move |screen, action| match action {
        Action::Click { .. } => (on_save(screen), Acted::Done { reshaped: false }).1,
        _ => plain_app(screen, action),
    });
    let typing = json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" });
    world.server = by_history([typing, click(2)][..steps].to_vec());
    let figures = |action: &str, index: u32| json!({ "action": action, "targetIndex": index, "text": "Mo", "confidence": 1, "risk": 0, "done": u8::from(action == "done") });
    world.callback = [figures("set_value", 1), figures("click_element", 2)][..steps].to_vec();
    world.callback.push(figures("done", 1));
    world.embedded = if steps == 2 { |turn| scripted(turn, 2) } else { |turn| scripted(turn, 1) };
    let task = match decider {
        "jev" => task(GOAL),
        "local" => Task { decider: DeciderKind::Local, ..task(GOAL) },
        "callback" => Task { decider: DeciderKind::Callback, ..task(GOAL) },
        _ => {
            let recorded = play("jev", steps, |screen| answered(screen, 200)).1.trace();
            // A trace of an earlier release may say done where this one would not.
            let records = trace::parse(&recorded.replace("\"status\":\"escalate\"", "\"status\":\"done\"")).unwrap();
            let (task, _) = Replay::task(&records, &[].into(), false).unwrap();
            Task { dry_run: false, decider: DeciderKind::Local, ..task }
        }
    };
    (world.run(task), world)
}

fn scripted(turn: &Turn, steps: usize) -> Decision {
    let text = Some(TextChoice::Literal("Mo".into()));
    match turn.history.len() {
        0 => Decision { target: Some(1), text, ..Decision::certain(Operation::TypeText) },
        1 if steps > 1 => Decision { target: Some(2), ..Decision::certain(Operation::Click) },
        _ => Decision { done: Some(1.0), ..Decision::certain(Operation::Done) },
    }
}

fn assert_overruled(steps: usize, on_save: fn(&mut Screen), said: &str) {
    for decider in DECIDERS {
        let (outcome, _) = play(decider, steps, on_save);
        assert_eq!(outcome.status, Status::Escalate, "{decider}: {}", outcome.message);
        // A replay may notice by itself that the write of its recording is missing.
        assert!(outcome.message.contains(said) || decider == "replay", "{decider}: {}", outcome.message);
    }
}

#[test]
fn done_rests_on_a_write_that_was_accepted() {
    for decider in DECIDERS {
        let (outcome, world) = play(decider, 2, |screen| answered(screen, 302));
        assert_eq!((outcome.status, outcome.rests_on), (Status::Done, Some(Ground::Write)), "{decider}");
        assert_eq!(outcome.actions[1].evidence.writes[0].status, Some(302));
        assert!(world.records.iter().any(|record| matches!(record.event, Event::Evidence { step: 2, .. })));
    }
    assert_eq!(play("jev", 2, |screen| screen.text += "Saved").0.rests_on, Some(Ground::Decider));
}

#[test]
fn a_refused_write_overrules_done() {
    assert_overruled(2, |screen| answered(screen, 419), "POST /save ended in HTTP 419");
    let cut_off = |screen: &mut Screen| {
        answered(screen, 0);
        (screen.report.writes[0].status, screen.report.writes[0].error) =
            (None, Some("net::ERR_EMPTY_RESPONSE".into()));
    };
    assert_overruled(2, cut_off, "ERR_EMPTY_RESPONSE");
}

#[test]
fn a_write_with_no_answer_overrules_done() {
    assert_overruled(2, |screen| (answered(screen, 0), screen.report.writes[0].status = None).1, "has not answered");
}

#[test]
fn a_redirect_to_the_sign_in_page_overrules_done() {
    let signed_out = |screen: &mut Screen| {
        answered(screen, 302);
        screen.report.writes[0].redirect = Some("https://shop.test/login".into());
        screen.elements = vec![field(5, "Email"), field(6, "Password")];
        screen.elements[1].hints.input = "password".into();
    };
    assert_overruled(2, signed_out, "a sign-in page");
}

#[test]
fn an_error_page_overrules_done() {
    let broken = |screen: &mut Screen| {
        answered(screen, 302);
        screen.report.arrival = Some(Arrival { status: Some(500), redirected: true, error: None });
    };
    assert_overruled(2, broken, "HTTP 500");
}

#[test]
fn a_form_that_comes_back_with_an_error_overrules_done() {
    let complains = |screen: &mut Screen| {
        answered(screen, 200);
        screen.messages = vec![Message { kind: MessageKind::Error, text: "That nickname is taken.".into() }];
    };
    assert_overruled(2, complains, "That nickname is taken");
}

#[test]
fn a_question_that_is_still_open_overrules_done() {
    let asks = |screen: &mut Screen| {
        screen.text += "\nThank you\nAre you sure you want to change it?";
        screen.elements.extend([button(7, "Yes, change it"), button(8, "Cancel")]);
    };
    assert_overruled(2, asks, "still asks to confirm");
}

#[test]
fn a_form_that_comes_back_saved_with_a_question_of_its_own_is_no_confirmation() {
    let saved_and_shown_again = |screen: &mut Screen| {
        answered(screen, 302);
        screen.report.arrival = Some(Arrival { status: Some(200), redirected: true, error: None });
        screen.text += "\nDelete?\nWould you like to remove your picture?";
        screen.elements.push(button(7, "Delete"));
    };
    assert_eq!(play("jev", 2, saved_and_shown_again).0.status, Status::Done);
}

#[test]
fn the_button_of_a_search_box_confirms_nothing() {
    let saved_beside_a_search = |screen: &mut Screen| {
        answered(screen, 200);
        screen.text += "\nAre you sure that you know our other offers?";
        screen.forms.push(Form { id: 2, search: true, ..Form::default() });
        screen.elements.push(Element { form: Some(2), ..button(7, "Go") });
    };
    assert_eq!(play("jev", 2, saved_beside_a_search).0.status, Status::Done);
}

#[test]
fn a_confirmation_may_have_a_search_box_among_its_fields() {
    let asks_with_a_picker = |screen: &mut Screen| {
        screen.text += "\nAre you sure you want to change it?";
        let picker = Element { role: Role::Searchbox, ..field(5, "Search people to tell") };
        let form = [picker, field(6, "Reason"), button(7, "Yes, change it")];
        screen.elements.extend(form.map(|control| Element { form: Some(2), ..control }));
    };
    assert_overruled(2, asks_with_a_picker, "still asks to confirm");
}

#[test]
fn an_early_done_with_a_change_that_was_never_saved_is_overruled() {
    assert_overruled(1, |_| {}, "\"Nickname\" was not saved");
}

#[test]
fn a_model_is_told_what_is_open_and_can_go_on() {
    let typing = json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" });
    let mut world = World::new(profile(), vec![typing, done(), click(2), done()]);
    assert_eq!(world.run(task(GOAL)).status, Status::Done);
    assert!(world.body(2)["state"]["still_open"].as_str().unwrap().contains("not saved"));
    assert_eq!(world.body(3)["state"]["still_open"], Value::Null);
}

#[test]
fn a_high_rating_of_done_does_not_skip_the_save_that_the_model_itself_chose() {
    let typing = json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" });
    let save = json!({ "operation": "CLICK", "click_target": "i2", "done": 0.95 });
    let outcome = World::new(profile(), vec![typing, save, done()]).run(task(GOAL));
    assert_eq!((outcome.status, outcome.steps), (Status::Done, 2));
}

#[test]
fn a_goal_that_only_asks_for_typing_needs_no_save() {
    let typing = json!({ "operation": "TYPE_TEXT", "type_text_target": "i1", "value_for_i1": "v0" });
    assert_eq!(World::new(profile(), vec![typing, done()]).run(task("Type \"Mo\" into Nickname")).status, Status::Done);
}

#[test]
fn a_check_of_the_caller_has_the_last_word() {
    let mut world = World::new(profile(), vec![click(2), done()]);
    world.app = Box::new(|screen, _| (answered(screen, 422), Acted::Done { reshaped: false }).1);
    let outcome = world.run(Task { expect: vec!["Thank you".into()], ..task("Save") });
    assert_eq!((outcome.status, outcome.rests_on), (Status::Done, Some(Ground::Check)));
}

#[test]
fn a_button_that_only_opens_its_own_form_is_not_done() {
    let mut world = World::new(page(vec![button(1, "Merge")]), vec![click(1), done()]);
    world.app = Box::new(|screen, _| {
        screen.elements = vec![field(2, "Title"), button(3, "Merge"), button(4, "Cancel")];
        Acted::Done { reshaped: false }
    });
    let mut merging = task("Merge this request");
    merging.policy.allow.push(Class::Send);
    let message = world.run(merging).message;
    assert!(message.contains("still asks to confirm"), "{message}");
}

#[test]
fn a_search_is_not_a_booking() {
    let search = || World::new(page(vec![button(1, "Search cabins")]), vec![click(1), done()]);
    assert!(search().run(task("Book a cabin in Norway")).message.contains("only searched"));
    assert_eq!(search().run(task("Look for a cabin in Norway")).status, Status::Done);
}

#[test]
fn opening_a_record_is_not_deleting_it() {
    let open_record = || {
        let mut world =
            World::new(page(vec![Element { role: Role::Link, ..button(1, "Dune") }]), vec![click(1), done()]);
        world.app = Box::new(|screen, _| {
            screen.elements = vec![field(2, "Title"), button(3, "Delete")];
            screen.report = Report { watched: true, writes: vec![], arrival: Some(Arrival::default()) };
            Acted::Done { reshaped: false }
        });
        world
    };
    assert!(open_record().run(task("Delete the book Dune")).message.contains("\"Delete\" was never pressed"));
    assert_eq!(open_record().run(task("Open the book Dune")).status, Status::Done);
}
