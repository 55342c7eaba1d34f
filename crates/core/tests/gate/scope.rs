//! Where a run and its secrets may go.

use jev_cu_core::{
    driver::{Place, Scope},
    gate::Kind,
};

use super::*;

fn confined(sites: &[&str]) -> Policy {
    Policy { allowed_sites: sites.iter().map(|site| site.to_string()).collect(), ..Policy::default() }
}

fn check(scope: &Scope, permitted: &[&str], refused: &[&str]) {
    permitted.iter().for_each(|url| assert!(scope.permits(url), "{url}"));
    refused.iter().for_each(|url| assert!(!scope.permits(url), "{url}"));
}

#[test]
fn a_site_covers_its_subdomains_and_no_lookalike() {
    let policy = confined(&["Shop.test", "https://bücher.test/", "localhost:3000"]);
    check(
        &Gate::new(policy, START, 0).unwrap().scope(),
        &[
            "http://shop.test:81/",
            "https://a.SHOP.test./",
            "https://xn--bcher-kva.test",
            "http://localhost:3000/",
            "blob:https://shop.test/1",
            "about:blank",
            "data:text/html,hi",
        ],
        &[
            "https://myshop.test/",
            "https://shop.test.other.test/",
            "https://shop.test@other.test/",
            "https://other.test\\@shop.test/",
            "http://localhost:3001/",
            "blob:https://other.test/1",
            "shop.test",
        ],
    );
}

#[test]
fn no_web_run_reaches_files_scripts_or_the_browsers_pages() {
    let refused = [
        "file:///notes.txt",
        " JavaScript:go()",
        "java\nscript:go()",
        "view-source:https://shop.test",
        "chrome://settings",
        "about:config",
        "blob:file:///1",
    ];
    check(&Step::button("").gate().scope(), &["https://anywhere.test/"], &refused);
}

#[test]
fn a_run_that_starts_on_a_file_stays_in_its_folder() {
    check(
        &Gate::new(Policy::default(), "file:///site/demo/index.html?a=/b#c", 0).unwrap().scope(),
        &["file:///site/demo/two.html", "file:///site/demo/sub/three.html"],
        &[
            "file:///site/demo2/a.html",
            "file:///site/demo/../a.html",
            "file:///site/demo/%2e%2e/a.html",
            "file:///site/demo/..%2Fa.html",
            "file://host/site/demo/a.html",
        ],
    );
}

#[test]
fn a_confined_run_starts_only_on_its_sites() {
    let admit =
        |url: &str| Gate::admit(&confined(&["shop.test"]), &Place::Url(url.into())).map(|refusal| refusal.verdict);
    assert_eq!([START, "https://other.test/"].map(admit), [None, Some(Verdict::Stop)]);
}

#[test]
fn a_link_is_judged_by_where_it_leads() {
    let verdict = |href: &str| {
        let link = json!({"role": "link", "label": "Next", "hints": {"href": href}});
        Step::new(json!({"elements": [link]}), click(0)).with(|step| step.policy = confined(&["shop.test"])).verdict()
    };
    assert_eq!(["https://shop.test/2", "javascript:void(0);", "javascript:;"].map(verdict), [Verdict::Proceed; 3]);
    assert_eq!(["https://other.test/", "file:///notes.txt"].map(verdict), [Verdict::Stop; 2]);
    assert_eq!(["javascript:go()", "mailto:a@shop.test", "someapp://open"].map(verdict), [Verdict::Confirm; 3]);
}

#[test]
fn an_apps_own_links_are_free() {
    let link = |href: &str| json!({"role": "link", "label": "Albums", "hints": {"href": href}});
    let links = [link("player://1"), link("player://2"), link("other://3")];
    let held = |surface: &str, target| Step::new(json!({"surface": surface, "elements": links}), click(target)).held();
    assert_eq!(
        [held("ax_text", 0), held("ax_text", 2), held("page", 0)],
        [None, Some(Class::Unknown), Some(Class::Unknown)]
    );
}

#[test]
fn a_screen_that_strayed_stops_the_run() {
    let step = Step::button("Next").with(|step| step.policy = confined(&["shop.test"]));
    let kind = |step: Step| step.gate().inspect(&step.screen).and_then(|judgement| judgement.kind);
    assert_eq!(kind(step.with(|step| step.screen.place = "https://other.test/".into())), Some(Kind::Scope));
    assert_eq!(kind(step.with(|step| step.screen.blocked = Some("https://other.test/".into()))), Some(Kind::Scope));
    let attached = step.with(|step| step.policy = confined(&["other.test"]));
    assert_eq!(kind(attached), Some(Kind::Scope), "a page that was already open");
    assert_eq!(kind(step), None);
}

#[test]
fn a_secret_is_typed_only_on_the_runs_own_sites() {
    let step = Step::new(json!({"elements": [{"role": "textbox", "label": "Password"}]}), typing(0, "hunter2", true));
    let at = |url: &str| {
        step.with(|step| (step.screen.place, step.policy.allow) = (url.into(), Class::ALL.into())).verdict()
    };
    assert_eq!(["https://shop.test/", "https://login.shop.test/"].map(at), [Verdict::Proceed; 2]);
    assert_eq!(["https://other.test/", "http://shop.test/", "data:text/html,hi"].map(at), [Verdict::Stop; 3]);

    let framed = step.with(|step| step.screen.elements[0].frame = Some("https://sso.test/".into()));
    assert_eq!(framed.verdict(), Verdict::Stop);
    assert_eq!(framed.with(|step| step.policy = confined(&["shop.test", "sso.test"])).verdict(), Verdict::Proceed);

    let blank = step.with(|step| step.screen.elements[0].frame = Some("about:blank".into()));
    assert_eq!(blank.verdict(), Verdict::Proceed);
    assert_eq!(blank.with(|step| step.screen.frames = vec!["https://other.test/".into()]).verdict(), Verdict::Stop);
}

#[test]
fn a_captcha_asks_for_a_person_and_a_mention_of_one_does_not() {
    let is_found = |screen: Value| {
        let step = Step::new(screen, Action::Wait);
        step.gate().inspect(&step.screen).is_some_and(|judgement| judgement.kind == Some(Kind::Captcha))
    };
    let widget = "https://widgets.test/recaptcha/api2/anchor?size=";
    assert!(is_found(json!({"elements": [], "frames": [format!("{widget}normal")]})));
    assert!(is_found(json!({"elements": [{"role": "checkbox", "label": "I’m not a robot"}]})));
    assert!(is_found(json!({"elements": [{"role": "textbox", "label": "보안 문자 입력"}]})));
    assert!(is_found(json!({"elements": [], "text": "Verify you are human to go on."})));
    assert!(!is_found(json!({"elements": [], "frames": [format!("{widget}invisible")]})));
    assert!(!is_found(json!({"elements": [button("Next")], "text": "This site is protected by reCAPTCHA."})));
    assert!(!is_found(
        json!({"elements": [{"role": "link", "label": "CAPTCHA"}, {"role": "checkbox", "label": "Enable CAPTCHA"}]})
    ));
}
