use std::{cell::Cell, rc::Rc};

use jev_cu_core::{
    decision::{Decision, Operation, TextChoice},
    role::Role,
};
use jev_cu_local::{Local, Meaning};

use crate::stage::*;

#[test]
fn an_abstention_names_the_part_that_was_not_found() {
    let mut stage = Stage::new("", [checkbox("Sauna", false)]);
    let goal = "Tick Sauna, then open the floor plan";
    assert_eq!(stage.run(goal), "click Sauna; abstain");
    let decision = stage.decide(goal);
    assert_eq!(decision.target, None);
    assert!(decision.note.unwrap().contains("“floor plan”"));
}

#[test]
fn an_action_that_took_no_effect_is_not_done() {
    expect(
        || Stage::new("", [button("Export")]).on("click Export", |_| {}),
        &[("Click Export", "click Export; abstain")],
    );
    let stubborn = || {
        Stage::new("", [checkbox("Sauna", false)])
            .on("click Sauna", |screen| screen.elements[0].states.checked = Some(false))
    };
    expect(stubborn, &[("Tick Sauna", "click Sauna; abstain")]);
    let refusing = || {
        Stage::new("", [field("Code"), submit("Save")])
            .on("click Save", |screen| screen.text = "That code is invalid.".into())
    };
    expect(refusing, &[("Set the code to 12 and save", "type Code=12; click Save; abstain")]);
}

#[test]
fn a_goal_with_a_choice_or_a_question_is_not_begun() {
    expect(
        || Stage::new("Balance: 12", [button("Pay"), link("Balance")]),
        &[
            ("Click Pay or Balance", "abstain"),
            ("What is my balance?", "abstain"),
            ("Don't click Pay", "abstain"),
            ("", "abstain"),
        ],
    );
}

#[test]
fn a_screen_that_repeats_the_goal_accounts_for_none_of_it() {
    let goal = "Delete the overdue invoice";
    expect(|| Stage::new(goal, [button("Delete")]), &[(goal, "abstain")]);
}

#[test]
fn a_loading_screen_is_waited_for() {
    let mut stage = Stage::new("", []).on("wait", |screen| {
        screen.busy = false;
        add(screen, [link("Inbox")]);
    });
    stage.screen.busy = true;
    assert_eq!(stage.run("Open Inbox"), "click Inbox; done");
}

fn by_another(stage: &mut Stage, operation: Operation, target: u32, text: Option<&str>) {
    let text = text.map(|text| TextChoice::Literal(text.into()));
    stage.carry_out(&Decision { operation: Some(operation), target: Some(target), text, ..Decision::default() });
}

#[test]
fn another_deciders_actions_are_not_repeated() {
    let mut stage = Stage::new("", [field("Note"), button("Add row"), link("Summary")]);
    by_another(&mut stage, Operation::TypeText, 1, Some("hi"));
    by_another(&mut stage, Operation::Click, 2, None);
    assert_eq!(stage.run(r#"Type "hi" into Note, click Add row, then open Summary"#), "click Summary; done");
}

#[test]
fn a_suggestion_is_picked_for_what_another_decider_typed() {
    let suggestions = || ["Leeds Station", "Leeds Airport"].map(|label| control(Role::Option, label));
    let mut stage = Stage::new("", [with(field("From"), |el| el.role = Role::Combobox)])
        .on("type From=Leeds", move |screen| add(screen, suggestions()));
    by_another(&mut stage, Operation::TypeText, 1, Some("Leeds"));
    assert_eq!(stage.decide(r#"Search for trains from "Leeds" airport"#).target, Some(3));
}

#[test]
fn done_is_not_sure_after_an_action_that_fits_no_part_of_the_goal() {
    let mut stage = Stage::new("", [button("Shuffle"), link("Summary")]);
    by_another(&mut stage, Operation::Click, 1, None);
    stage.run("Open Summary");
    assert!(stage.decide("Open Summary").done.unwrap() < 0.75);
}

/// Finds one text close to every query, and counts the questions.
struct Fond(&'static str, Rc<Cell<u32>>);

impl Meaning for Fond {
    fn similarities(&mut self, _: &str, texts: &[String]) -> Option<Vec<f32>> {
        self.1.set(self.1.get() + 1);
        Some(texts.iter().map(|text| if text.contains(self.0) { 0.8 } else { 0.1 }).collect())
    }
}

#[test]
fn meaning_is_asked_only_when_words_fail_and_never_stands_in_for_a_name() {
    let asked = Rc::new(Cell::new(0));
    let stage = || {
        let mut stage = Stage::new("", [link("Invoices"), link("Team")]);
        stage.decider = Local::with_meaning(Box::new(Fond("Invoices", asked.clone())));
        stage
    };
    expect(stage, &[("Open Team", "click Team; done")]);
    assert_eq!(asked.get(), 0);
    expect(stage, &[("show what I owe", "click Invoices; done"), ("Open the bill from Acme", "abstain")]);
}

#[test]
fn any_goal_gets_a_sound_answer_that_follows_from_the_turn() {
    let pieces = [
        "click",
        "type",
        "set",
        "drag",
        "search for",
        "find",
        "sort by",
        "scroll",
        "copy",
        "paste",
        "delete",
        "select",
        "wait",
        "calculate",
        "go back",
        "press",
        "save",
        "to",
        "into",
        "and",
        "then",
        ",",
        ".",
        "\"",
        "'",
        "「",
        "」",
        ">",
        "the",
        "all",
        "0th",
        "99999999999th",
        "last",
        "cheapest",
        "except",
        "starts with",
        "3",
        "-1",
        "times",
        "word",
        "03/04/2027",
        "Name",
        "Tea",
        "box",
        "を",
        "して",
        "の",
        "把",
        "改为",
        "输入",
        "é",
        "\n",
        "by clicking",
        "it",
        "not",
        "'s",
        "up",
        "if",
        "is",
        "otherwise",
        "over",
        "where",
        "each",
        "tomorrow",
        "in",
        "days",
        "Friday",
        "schalte",
        "aus",
        "please",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let gap = if random.u8(..5) == 0 { "" } else { " " };
        let goal = (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]).collect::<Vec<_>>().join(gap);
        let card = with(control(Role::Item, "Tea"), |el| el.abilities.push(jev_cu_core::screen::Ability::Drag));
        let controls = [
            field("Name"),
            checkbox("Box", false),
            select("", &["3", ""]),
            in_row("Tea $3", button("Delete")),
            card,
            submit("Save"),
        ];
        let mut stage = Stage::new("Name: Tea\na\tb", controls);
        for _ in 0..4 {
            let decision = stage.decide(&goal);
            stage.decider = Local::new();
            assert_eq!(decision, stage.decide(&goal), "{goal}");
            assert!(
                [decision.confidence, decision.risk, decision.done]
                    .iter()
                    .all(|p| p.is_some_and(|p| (0.0..=1.0).contains(&p))),
                "{goal}"
            );
            if matches!(decision.operation, Some(Operation::Done | Operation::Blocked)) {
                break;
            }
            stage.carry_out(&decision);
        }
    }
}
