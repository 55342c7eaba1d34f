//! The order of the rules, and approvals.

use jev_cu_core::{
    driver::Place,
    gate::{BareDecision, Kind, Verdict::*, evaluate},
};

use super::*;

#[test]
fn the_first_matching_rule_wins() {
    let mut step = Step::button("Delete").with(|step| {
        step.number = 31;
        step.decision = Decision { done: Some(0.9), confidence: Some(0.29), risk: None, ..step.decision.clone() };
    });
    let mut expect = |verdict, kind, mend: fn(&mut Step)| {
        let judgement = step.judge();
        assert_eq!((judgement.verdict, judgement.kind), (verdict, kind));
        mend(&mut step);
    };
    expect(Stop, Some(Kind::Budget), |step| step.number = 30);
    expect(Done, None, |step| step.decision.done = Some(0.89));
    expect(Confirm, Some(Kind::Sensitive), |step| step.action = Some(click(9)));
    expect(Escalate, Some(Kind::InvalidDecision), |step| step.decision.risk = Some(0.19));
    expect(Stop, Some(Kind::LowConfidence), |step| step.decision.confidence = Some(0.3));
    expect(Escalate, Some(Kind::LowConfidence), |step| step.decision.confidence = Some(0.5));
    expect(Escalate, Some(Kind::NoTarget), |step| step.action = Some(Action::Wait));
    expect(Proceed, None, |_| ());
}

#[test]
fn an_abstention_and_a_doubtful_finish_escalate() {
    let step =
        Step::button("Next").with(|step| (step.action, step.decision.note) = (None, Some("No such field.".into())));
    let blocked = step
        .with(|step| (step.decision.operation, step.decision.confidence) = (Some(Operation::Blocked), Some(0.0)))
        .judge();
    assert_eq!((blocked.verdict, blocked.reasons), (Escalate, vec!["No such field.".to_owned()]));
    assert_eq!(step.with(|step| step.decision.operation = Some(Operation::Done)).judge().kind, Some(Kind::UnsureDone));
    assert_eq!(step.with(|step| step.decision.operation = Some(Operation::AskUser)).verdict(), Confirm);
}

#[test]
fn a_target_must_take_the_action() {
    let step = Step::button("Next");
    assert_eq!(step.with(|step| step.action = Some(typing(0, "x", false))).judge().kind, Some(Kind::NoTarget));
    assert_eq!(step.with(|step| step.screen.elements[0].states.disabled = true).judge().kind, Some(Kind::NoTarget));
}

#[test]
fn risk_holds_only_what_can_commit_and_was_not_allowed() {
    let risky = |label| {
        Step::button(label).with(|step| (step.decision.risk, step.policy.allow) = (Some(0.2), vec![Class::Delete]))
    };
    assert_eq!(risky("Next").held(), Some(Class::Risk));
    assert_eq!(risky("Next").with(|step| step.action = Some(Action::Hover { target: 0 })).held(), None);
    assert_eq!(risky("Delete").held(), None);
    assert_eq!(risky("Delete and pay").held(), Some(Class::Payment));
}

#[test]
fn apps_are_allowed_by_name_and_low_risk_ones_need_less_confidence() {
    let admit = |app: &str| Gate::admit(&Policy::default(), &Place::App(app.into())).map(|judgement| judgement.verdict);
    assert_eq!(
        ["calculator", "Terminal", "Calculator Pro", ""].map(admit),
        [None, Some(Confirm), Some(Confirm), Some(Confirm)]
    );
    let inside =
        |app: &str| Step::button("7").with(|step| (step.start, step.decision.confidence) = (app.into(), Some(0.4)));
    let verdict = |app| inside(app).with(|step| step.screen.place = step.start.clone()).verdict();
    assert_eq!(["Calculator", "Google Chrome", "Terminal"].map(verdict), [Proceed, Escalate, Confirm]);
}

fn approved_transfer() -> Step {
    let amount = json!({"role": "textbox", "label": "Amount", "value": "10", "form": 1});
    let send = json!({"role": "button", "label": "Pay", "form": 1, "context": {"row": "Ada"}});
    let step = Step::new(json!({"forms": [{"id": 1}], "elements": [amount, send]}), click(1));
    step.with(|approved| approved.approval = step.judge().id)
}

#[test]
fn an_approval_survives_renumbering() {
    let renumbered =
        approved_transfer().with(|step| (step.screen.elements[1].index, step.action) = (40, Some(click(40))));
    assert_eq!([approved_transfer().verdict(), renumbered.verdict()], [Proceed; 2]);
}

#[test]
fn an_approval_lapses_when_anything_that_gives_it_meaning_changes() {
    let changes: [fn(&mut Step); 9] = [
        |step| step.number += 1,
        |step| step.nonce += 1,
        |step| step.screen.place.push('2'),
        |step| step.screen.elements[0].value.push('0'),
        |step| step.screen.elements[1].label.push_str(" all"),
        |step| step.screen.elements[1].context.row = "Eve".into(),
        |step| step.screen.forms[0].text = "Monthly".into(),
        |step| step.screen.dialog = Some(Default::default()),
        |step| (step.screen.focus, step.action) = (Some(1), Some(press("Enter"))),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        assert_eq!(approved_transfer().with(change).verdict(), Confirm, "change {number}");
    }
}

#[test]
fn an_approval_does_not_fit_the_twin_of_its_target() {
    let first = Step::new(json!({"elements": [button("Delete"), button("Delete")]}), click(0));
    assert_eq!(first.with(|step| (step.approval, step.action) = (first.judge().id, Some(click(1)))).verdict(), Confirm);
}

#[test]
fn an_approval_rescues_no_unsure_decision_and_no_foreign_app() {
    assert_eq!(approved_transfer().with(|step| step.decision.confidence = Some(0.4)).verdict(), Escalate);
    assert_eq!(approved_transfer().with(|step| step.decision.risk = Some(f64::NAN)).verdict(), Escalate);
    let foreign = approved_transfer().with(|step| step.start = "Terminal".into());
    assert_eq!(foreign.with(|step| step.approval = foreign.judge().id).verdict(), Confirm);
}

#[test]
fn reasons_cannot_steer_a_terminal() {
    let reasons = Step::button("Delete \u{1b}[2J\r\nall\u{202e}").judge().reasons;
    assert_eq!(reasons, ["The button \"Delete [2J all\" would delete something."]);
}

#[test]
fn a_bare_label_meets_the_same_rules() {
    let verdict = |label: Option<&str>| {
        let bare = json!({"app": "Calendar", "operation": "click", "label": label, "confidence": 0.45, "risk": 0, "done": 0, "step": 1, "maxSteps": 30});
        evaluate(&Policy::default(), &serde_json::from_value::<BareDecision>(bare).unwrap()).verdict
    };
    assert_eq!([Some("Year"), Some("删除日程"), None].map(verdict), [Proceed, Confirm, Escalate]);
}

#[test]
fn a_way_to_an_empty_form_is_not_held_for_the_words_around_it() {
    let held = |element: Value| Step::new(json!({"place": START, "elements": [element]}), click(0)).held();
    let title = "Create a new message";
    let compose = |href| json!({"role": "button", "label": "Compose", "hints": {"title": title, "href": href}});
    assert_eq!(["https://www.shop.test/write", ""].map(|href| held(compose(href))), [None, Some(Class::Send)]);
    let create = |section| json!({"role": "button", "label": "Create", "context": {"section": section}});
    assert_eq!(
        ["Application toolbar", "Application"].map(|section| held(create(section))),
        [None, Some(Class::Install)]
    );
}
