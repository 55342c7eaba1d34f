# Roundup's classic tracker (table layouts, fields without labels, a long search form), for a made-up web shop's issues.
PORT=8123
PACKAGES=(roundup==2.6.0)
DB=$DATA/tracker/db/db

install() { pip_install "${PACKAGES[@]}"; }

# Mail goes to a file. The limit on signing in is off, since goals follow each other within seconds.
seed() {
  "$PROGRAM/bin/roundup-admin" -i tracker install classic sqlite \
    "tracker_web=$URL/tracker/,mail_domain=example.com,mail_host=localhost,mail_debug=$DATA/tracker/mail.txt,web_login_attempts_min=0"
  "$PROGRAM/bin/roundup-admin" -i tracker initialise "$PASSWORD"
  "$PROGRAM/bin/python" "$SOURCE/sample_data.py"
  save_database
}

# Roundup does not serve as root, so root hands the tracker to an unprivileged user.
# It forgets a sign-in after a week, so each start signs in afresh.
start() {
  local user=()
  if [ "$(id -u)" = 0 ]; then
    chown -R nobody:nogroup "$DATA/tracker"
    user=(-u nobody -g nogroup)
  fi
  launch "$PROGRAM/bin/roundup-server" -n 127.0.0.1 -p "$PORT" "${user[@]}" "tracker=$DATA/tracker"
  rm -f "$DATA/cookies"
  visit /tracker/ -o /dev/null -e "$URL/tracker/" -d %40action=Login -d __login_name=maya --data-urlencode "__login_password=$PASSWORD" \
    --data-urlencode "%40csrf=$(visit /tracker/ | hidden_field @csrf)"
  save_visitor
}

reset() { restore_database; }

dump() {
  sql "select 'issue', i.id, _title, p._name, s._name, _username from _issue i left join _priority p on p.id = _priority
      left join _status s on s.id = _status left join _user u on u.id = _assignedto where not i.__retired__;
    select 'issue-keyword', nodeid || '-' || linkid from issue_keyword;
    select 'nosy', nodeid || '-' || _username from issue_nosy join _user u on u.id = linkid;
    select 'superseder', nodeid || '-' || linkid from issue_superseder;
    select 'message', m.id, nodeid, _summary from issue_messages join _msg m on m.id = linkid;
    select 'keyword', id, _name from _keyword where not __retired__;
    select 'query', id, _name from _query where not __retired__;
    select 'user', id, _username, _realname, _address, _phone, _organisation, _roles from _user where not __retired__"
}
