//! The second look: rulings on requests as applications send them.

use jev_cu_core::{
    gate::{
        Class::{self, *},
        request::{Request, Ruling, Source, Watch},
    },
    secrets::Secrets,
};

/// Takes `METHOD /path body`. A body that starts with a bracket is JSON, and any other a form.
fn request(line: &str) -> Request {
    let mut parts = line.splitn(3, ' ');
    let (method, path, body) = (parts.next().unwrap(), parts.next().unwrap(), parts.next().unwrap_or_default());
    let kind = if body.starts_with(['{', '[']) { "application/json" } else { "application/x-www-form-urlencoded" };
    let url = if path.starts_with('/') { format!("https://app.test{path}") } else { path.into() };
    Request { method: method.into(), url, content_type: kind.into(), body: body.into(), ..Request::default() }
}

fn held_as(watch: &Watch, request: &Request) -> Option<Class> {
    let is_held = watch.rule_on(request, Source::Action) == Ruling::Hold;
    watch.explain(request, &Secrets::default()).1.class.filter(|_| is_held)
}

fn ruling(watch: &Watch, line: &str) -> Ruling {
    watch.rule_on(&request(line), Source::Action)
}

fn read_only() -> Watch {
    Watch { read_only: true, ..Watch::default() }
}

#[test]
fn a_harmful_write_is_held_under_its_class() {
    for (class, line) in [
        (Delete, "DELETE /api/v1/contacts/7f3a9c"),
        (Delete, "DELETE /analytics/reports/4"),
        (Delete, "POST /admin/shop/book/4/delete/ post=yes"),
        (Delete, "POST /api/chat.delete ts=17"),
        (Delete, "POST /files/bulkRemove.php id=3"),
        (Delete, "POST /konto/l%C3%B6schen"),
        (Delete, "POST /teams/4 _method=DELETE"),
        (Delete, "POST /teams/4?_method=delete"),
        (Delete, "POST /index.php?title=Moss&action=delete wpReason=old"),
        (Delete, "POST /books/ action=delete_selected&_selected_action=4"),
        (Delete, "POST /orders/1 lines-0-qty=2&lines-1-DELETE=on&a=1&b=2&c=3&d=4"),
        (Delete, r#"POST /rpc {"jsonrpc":"2.0","method":"note.destroy","params":[4]}"#),
        (Delete, r#"POST /gql {"query":"mutation T($id: ID!) { tidy: productDelete(id: $id) { ok } }"}"#),
        (Delete, r#"POST /gql [{"query":"{ me { id } }"},{"query":"mutation { a { b } purgeLogs }"}]"#),
        (Delete, r#"POST /graphql {"operationName":"DeleteIssue","extensions":{"persistedQuery":{"version":1}}}"#),
        (Delete, r#"POST /db/query {"sql":"select 1; DELETE FROM users"}"#),
        (Delete, "POST /account/close"),
        (Delete, "POST /api/delete/user/4"),
        (Delete, "POST /albums/2 delete_ids[]=7"),
        (Delete, "POST /index.php do=purge"),
        (Delete, "POST /ajax.php module=mail&what=expunge_all"),
        (Delete, r#"POST /sync {"ops":[{"action":"destroy","id":4}]}"#),
        (Delete, r#"POST /dispatch {"type":"DELETE_BOARD","id":4}"#),
        (Delete, r#"PATCH /notes/4 {"deleted_at":"2026-03-01"}"#),
        (Payment, r#"POST /api/orders {"sku":"A7"}"#),
        (Payment, r#"POST /api/library {"item":81,"payment_method":"pm_1Nx8"}"#),
        (Delete, "POST /api/trpc/board.deleteMany"),
        (Delete, "DELETE /repos/notes/labels/bug"),
        (Delete, "POST /customer7 action=retire"),
        (Delete, r#"POST /rpc {"method":"call","params":{"model":"partner","method":"unlink"}}"#),
        (Payment, "POST /api/transfer amount=40&to=kim"),
        (Payment, "POST /api/subscribe plan=team"),
        (Send, r#"PATCH /pullrequests/18 {"options":{"mergeStrategy":"squash"}}"#),
        (Auth, "POST /users/4/ban"),
        (Share, "POST /teams/4/invitations email=kim@shop.test"),
        (Payment, "POST /api/purchases"),
        (Payment, "POST /orders/7/refund"),
        (Payment, "POST /subscriptions/12/cancel"),
        (Payment, r#"POST /api/next {"amount":1200,"payment_method_id":"pm_1Nx8"}"#),
        (Payment, "POST /step2 cardNumber=4242424242424242"),
        (Payment, r#"PATCH /api/orders/7 {"status":"refunded"}"#),
        (Send, "POST /ada/notes/pulls/6/merge do=squash"),
        (Send, "POST /campaigns/3/send"),
        (Send, "POST /pr/19/finish"),
        (Auth, r#"PATCH /members/2 {"member":{"role":"owner"}}"#),
        (Auth, r#"POST /graphql {"query":"mutation { updateMember(id: 2, role: ADMIN) { id } }"}"#),
        (Auth, "POST /projects/2/transfer-ownership"),
        (Share, r#"PATCH /repos/notes {"private":false}"#),
        (Install, "POST /plugins/seo/install"),
        (Settings, "POST /me/2fa/disable"),
    ] {
        assert_eq!(held_as(&Watch::default(), &request(line)), Some(class), "{line}");
        let allowed = Watch { allowed: vec![class], ..Watch::default() };
        assert_eq!(ruling(&allowed, line), Ruling::Write, "{line}");
    }
}

#[test]
fn an_ordinary_save_goes_on() {
    let typed = Watch { typed: true, ..Watch::default() };
    for line in [
        "POST /posts title=Delete+old+photos",
        "POST /submit name=Ada",
        "POST /login username=admin&password=hunter2",
        "POST /blog/how-to-delete-your-account-for-good/comments text=Thanks",
        "POST /ada/payment-service/issues/new title=Pay",
        "POST /admin/shop/payment/add/ amount=12&payment_method=cash",
        "POST /checkout street=High+Street",
        "POST /ada/notes/merge_requests/4",
        "PUT /purchase-orders/4 note=Late",
        "POST /settings/deploy_settings region=eu",
        "POST /members/1 city=Leeds&role=administrator&is_superuser=on",
        "POST /repo/settings action=update&description=Notes&default_delete_branch_after_merge=on",
        "POST /orders/1 lines-0-qty=2&lines-0-_destroy=0",
        "POST /cart/remove id=3",
        "POST /cart/remove/item/3",
        "POST /account/delete/cancel",
        "POST /issues/4/labels remove=7",
        "POST /ui action=delete_clicked",
        "POST /privacy/choice action=grant",
        r#"POST /doc {"ops":[{"op":"remove","path":"/tags/0"}]}"#,
        "DELETE /api/cart/items/3",
        "DELETE /posts/4/likes",
        "POST /issues/4/labels action=detach&id=2",
        "POST /files/4/undelete",
        r#"PATCH /notes/3 [{"op":"remove","path":"/tags/0"}]"#,
        r#"PUT /notes/3 {"text":"mutation { deleteBoard(id: 4) }"}"#,
        r#"POST /saved {"name":"Mine","query":"{ boards { name } }"}"#,
        r#"POST /graphql {"query":"mutation { updateNote(text: \"delete } purge\") { deleted } }"}"#,
        r#"POST /api/events {"event":{"title":"Lunch"}}"#,
        "POST /searches/save q=moss",
        "POST /tags/getOrCreate name=moss",
        "POST /messages/5/read",
        "POST /list item=Milk",
        "DELETE /issues/12/labels/bug",
        "DELETE /threads/4/subscription",
        "POST /tickets/4/transfer team=2",
        "POST /newsletter/subscribe email=kim@shop.test",
    ] {
        assert_eq!(ruling(&typed, line), Ruling::Write, "{line}");
        assert_eq!(ruling(&read_only(), line), Ruling::Hold, "{line}");
    }
}

#[test]
fn reads_go_on_even_when_read_only_and_analytics_only_otherwise() {
    for line in [
        "POST /search q=delete+everything",
        "POST /books/_search {}",
        "POST /api/listDeletedFiles",
        "POST /api/users.get",
        r#"POST /api/work_pools/filter {"limit":10}"#,
        "POST /api/orders/count {}",
        "POST /ajax.php action=get_posts",
        r#"POST /graphql {"query":"query Old { deletedBoards { mutation } }"}"#,
        r#"POST /graphql {"operationName":"InboxQuery","variables":{}}"#,
        r#"POST /db/query {"sql":"select * from deleted"}"#,
    ] {
        assert_eq!(ruling(&read_only(), line), Ruling::Read, "{line}");
    }
    for line in [
        r#"POST /analytics/collect {"action":"purchase"}"#,
        r#"POST /api/event {"event":"delete_clicked"}"#,
        "POST https://o1.ingest.errors.test/api/4/store/",
    ] {
        assert_eq!(
            [ruling(&Watch::default(), line), ruling(&read_only(), line)],
            [Ruling::Noise, Ruling::Fail],
            "{line}"
        );
    }
}

#[test]
fn a_filter_that_is_stored_is_a_write() {
    for line in ["POST /api/filters {}", "POST /mail/filter from=ada", "POST /orders/filter/7 {}"] {
        assert_eq!(ruling(&read_only(), line), Ruling::Hold, "{line}");
    }
}

#[test]
fn a_value_that_a_form_sends_counts_only_if_the_run_chose_it() {
    let save = request("POST /users/2 name=Tom&city=York&zip=1&phone=2&bio=x&user[role]=admin&is_superuser=on");
    let after = |chosen: &str| held_as(&Watch { chosen: vec![chosen.into()], ..Watch::default() }, &save);
    assert_eq!(
        [after("Superuser status"), after("Rights Administrator"), after("City York")],
        [Some(Auth), Some(Auth), None]
    );
    let shown = Watch { shown: vec!["Role".into()], ..Watch::default() };
    assert_eq!(held_as(&shown, &request("POST /users/2 role=admin")), None);
}

#[test]
fn a_filter_and_a_wish_for_messages_are_no_settings() {
    for line in [
        r#"POST /invoices/grid {"filters":{"status":"refunded"}}"#,
        r#"POST /members/table {"draw":2,"role":"admin"}"#,
        r#"PUT /prefs {"refund_emails":true}"#,
    ] {
        assert_eq!(ruling(&Watch::default(), line), Ruling::Write, "{line}");
    }
}

#[test]
fn multipart_fields_and_override_headers_are_read() {
    let part = |head: &str, value: &str| format!("--X\r\nContent-Disposition: form-data; {head}\r\n\r\n{value}\r\n");
    let body =
        part(r#"name="file"; filename="a.txt""#, "action=send") + &part(r#"name="intent""#, "delete") + "--X--\r\n";
    let upload = Request { content_type: "multipart/form-data; boundary=X".into(), body, ..request("POST /notes/3") };
    assert_eq!(held_as(&Watch::default(), &upload), Some(Delete));
    let overridden = Request { override_header: "delete".into(), ..request("POST /search") };
    assert_eq!(held_as(&read_only(), &overridden), Some(Delete));
}

#[test]
fn an_approval_covers_the_rest_of_its_action_but_not_a_payment_that_nobody_was_told_of() {
    let mut watch = read_only();
    watch.approve(Some(Send));
    let rulings = ["DELETE /drafts/4", "PUT /notes/3", "POST /api/charge"].map(|line| ruling(&watch, line));
    assert_eq!(rulings, [Ruling::Write, Ruling::Write, Ruling::Hold]);
}

#[test]
fn the_card_shows_what_mattered_and_no_secret() {
    let secrets = Secrets::new(vec![("pin".into(), "plum-Kettle-4471".into())]);
    let sent = request("POST /u/plum-Kettle-4471?token=t0ps3cret amount=12&card=4242424242424242&note=Hello");
    let (held, judgement) = Watch::default().explain(&sent, &secrets);
    let summary = held.summary();
    assert!(summary.starts_with("POST https://app.test/u/[secret:pin] with amount=12, card="), "{summary}");
    assert!(judgement.reasons[0].contains(&summary) && !summary.contains("4242") && !summary.contains("Hello"));
}

#[test]
fn the_card_of_a_read_only_run_lists_the_values_that_the_run_set() {
    let secrets = Secrets::new(vec![("word".into(), "plum-Kettle-4471".into())]);
    let typed_texts = ["Leeds", "2", "[secret:word]"].map(String::from).to_vec();
    let watch = Watch { typed: true, typed_texts, chosen: vec!["Size size Large".into()], ..read_only() };
    let sent = request("POST /u/1 csrf=x2&name=Tom&city=Leeds&floor=2&zip=120&size=3&hint=plum-Kettle-4471");
    let summary = watch.explain(&sent, &secrets).0.summary();
    assert_eq!(summary, "POST https://app.test/u/1 with city=Leeds, floor=2, size=3, hint=[secret:word]");
}

#[test]
fn a_record_that_is_sent_again_with_one_choice_is_an_ordinary_save() {
    let watch = Watch { chosen: vec!["Weekly digest".into()], ..Watch::default() };
    assert_eq!(ruling(&watch, r#"PUT /users/2 {"digest":true,"role":"admin"}"#), Ruling::Write);
}

#[test]
fn a_call_in_xml_is_judged_by_its_name() {
    for body in ["<methodCall><methodName>wp.deletePost</methodName>", "<s:Envelope><s:Body>\n<m:DeleteUser id='4'/>"] {
        let call = Request { content_type: "text/xml".into(), body: body.into(), ..request("POST /service") };
        assert_eq!(held_as(&Watch::default(), &call), Some(Delete), "{body}");
    }
}

#[test]
fn no_request_makes_the_gate_panic_and_under_read_only_none_goes_on_as_a_write() {
    let pieces = [
        "{",
        "}",
        "[",
        "]",
        "(",
        ")",
        "\"",
        "\"\"\"",
        "\\",
        ":",
        ",",
        "=",
        "&",
        "%",
        "%ff",
        "#",
        "/",
        ".",
        ";",
        " ",
        "\r\n\r\n",
        "--X",
        " name=\"",
        "query",
        "mutation",
        "delete",
        "search",
        "_method",
        "sql",
        "é",
        "削除",
        "1",
        r#"{"query":""#,
        "\"}",
    ];
    let kinds =
        ["", "application/json", "application/graphql", "multipart/form-data; boundary=X", "multipart/x;boundary="];
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..3_000 {
        let mut text =
            |most| (0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        let (url, body) = (format!("https://app.test/{}", text(6)), text(24));
        let method = ["POST", "PUT", "PATCH", "DELETE"][random.usize(..4)];
        let content_type = kinds[random.usize(..kinds.len())].into();
        let request = Request { method: method.into(), url, body, content_type, ..Request::default() };
        for source in [Source::Action, Source::Aftermath, Source::Routine] {
            let ruling = read_only().rule_on(&request, source);
            assert!(
                matches!(ruling, Ruling::Hold | Ruling::Fail) || (ruling, method) == (Ruling::Read, "POST"),
                "{request:?}"
            );
        }
        read_only().explain(&request, &Secrets::default());
    }
}
