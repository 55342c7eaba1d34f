# Trac, over a made-up project's tickets, milestones and wiki. AccountManager gives it a sign-in form.
PORT=8118
PACKAGES=(Trac==1.6 TracAccountManager==0.6.0 Jinja2==3.1.6 setuptools==80.9.0) # Trac needs pkg_resources.

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  cat >options.ini <<INI
[components]
acct_mgr.api.* = enabled
acct_mgr.htfile.HtPasswdStore = enabled
acct_mgr.web_ui.LoginModule = enabled
trac.web.auth.LoginModule = disabled
trac.versioncontrol.* = disabled
tracopt.ticket.deleter.* = enabled
[account-manager]
password_store = HtPasswdStore
htpasswd_file = $DATA/users
htpasswd_hash_type = sha
reset_password = false
[header_logo]
src = common/trac_banner.png
alt = Trac
[query]
items_per_page = 20
[report]
items_per_page = 20
INI
  "$PROGRAM/bin/trac-admin" project initenv --config=options.ini Lantern "sqlite:$DB" >/dev/null
  "$PROGRAM/bin/python" "$SOURCE/sample_data.py"
  trap stop EXIT
  start
  visit /login -o /dev/null -d username=maya --data-urlencode "password=$PASSWORD" \
    -d "__FORM_TOKEN=$(visit /login | hidden_field __FORM_TOKEN)"
  save_visitor
  save_database
  cp project/conf/trac.ini trac.ini.seed
}

start() { launch "$PROGRAM/bin/tracd" --single-env --hostname 127.0.0.1 --port "$PORT" "$DATA/project"; }

# Trac reloads itself whenever its settings file is touched.
reset() {
  restore_database
  cmp -s "$DATA/trac.ini.seed" "$DATA/project/conf/trac.ini" || cp "$DATA/trac.ini.seed" "$DATA/project/conf/trac.ini"
}

dump() {
  sql "select 'ticket', id, summary, type, priority, component, milestone, owner, status, resolution, keywords, cc, version,
      description from ticket;
    select 'comment', ticket || '-' || oldvalue, newvalue from ticket_change where field = 'comment' and newvalue != '';
    select 'milestone', name, date(nullif(due, 0) / 1000000, 'unixepoch'), completed > 0, description from milestone;
    select 'component', name, owner from component;
    select 'version', name from version;
    select 'choice', type || '-' || name, value from enum;
    select 'wiki', name, max(version), replace(replace(substr(text, 1, 200), char(10), ' '), char(13), '') from wiki group by name;
    select 'permission', username || '-' || action from permission;
    select 'report', id, title from report;
    select 'attachment', type || '-' || id || '-' || filename from attachment;
    select 'profile', sid || '-' || name, value from session_attribute where name in ('name', 'email', 'tz')"
  sed -En 's/^(name|descr|default_(component|milestone|priority|type|version)) = ?/setting|\1|/p' "$DATA/project/conf/trac.ini"
}
