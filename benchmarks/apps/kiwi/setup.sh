# Kiwi TCMS (PatternFly, bootstrap-select, DataTables, a Markdown editor), with the tests of a made-up shop and app.
PORT=8176
PACKAGES=(kiwitcms==12.4 setuptools==75.8.0 allpairspy==2.5.0 bleach==6.0.0 bleach-allowlist==1.0.3 django==4.2.2
  django-attachments==1.11 django-colorfield==0.8.0 django-contrib-comments==2.2.0 django-extensions==3.2.1
  django-grappelli==3.0.6 django-guardian==2.4.0 django-modern-rpc==0.12.1 django-simple-captcha==0.5.17
  django-simple-history==3.3.0 django-tree-queries==0.14.0 django-uuslug==2.0.0 django-vinaigrette==2.0.1
  jira==3.5.1 markdown==3.4.3 pygithub==1.58.2 pygments==2.15.1 python-bugzilla==3.2.0 python-gitlab==3.14.0
  python-redmine==2.4.0 topicaxis-opengraph==0.5)

# Kiwi's dependencies are listed here to leave out uWSGI, which needs a compiler.
install() {
  pip_install "${PACKAGES[@]:1}"
  pip_install --no-deps "${PACKAGES[0]}"
  # Python 3.11 has no getargspec.
  sed -i 's/getargspec/getfullargspec/g' lib/*/site-packages/modernrpc/core.py
  # The editor would fetch a dictionary.
  sed -i 's/autoDownloadFontAwesome: false,/& spellChecker: false,/' lib/*/site-packages/tcms/static/js/bundle.js
}

manage() { "$PROGRAM/bin/python" -m django "$@" --settings settings --pythonpath "$DATA"; }

seed() {
  cp "$SOURCE"/*.py .
  manage migrate -v0
  manage shell -c 'import sample_data' | save_cookies
  save_database
}

start() { launch "$PROGRAM/bin/python" -m django runserver --noreload "127.0.0.1:$PORT" --settings settings --pythonpath "$DATA"; }

reset() { restore_database; }

dump() {
  sql "select 'case', c.id, summary, s.name, p.value, g.name, is_automated, username, trim(text), notes, requirement
      from testcases_testcase c join testcases_testcasestatus s on s.id = case_status_id
      join management_priority p on p.id = priority_id join testcases_category g on g.id = category_id
      left join auth_user u on u.id = default_tester_id;
    select 'plan', p.id, p.name, p.product_id, value, t.name, is_active, text from testplans_testplan p
      join management_version v on v.id = product_version_id join testplans_plantype t on t.id = type_id;
    select 'run', id, summary, plan_id, build_id, manager_id, start_date is not null, stop_date is not null from testruns_testrun;
    select 'execution', e.id, run_id, case_id, name, assignee_id from testruns_testexecution e
      join testruns_testexecutionstatus s on s.id = status_id;
    select 'bug', b.id, summary, status, username, product_id, build_id, severity_id from bugs_bug b left join auth_user u on u.id = assignee_id;
    select 'comment', c.id, model, object_pk, trim(comment) from django_comments c join django_content_type t on t.id = content_type_id;
    select 'plan-case', plan_id || '-' || case_id from testcases_testcaseplan;
    select 'case-tag', case_id || '-' || name from testcases_testcasetag join management_tag t on t.id = tag_id;
    select 'plan-tag', plan_id || '-' || name from testplans_testplantag join management_tag t on t.id = tag_id;
    select 'product', id, name from management_product;
    select 'user', id, username, first_name, last_name, email, is_active from auth_user"
}
