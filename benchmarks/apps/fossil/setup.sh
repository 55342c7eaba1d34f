# Fossil (ticket reports, plain forms in tables, a tabbed wiki editor, a timeline), for a made-up recipe app's project.
PORT=8184
PACKAGES=('fossil=1:2.21-*')

export FOSSIL_HOME=$DATA USER=maya

install() {
  need libfuse2 libtcl8.6
  unpack "${PACKAGES[@]}"
}

fossil() { "$PROGRAM/usr/bin/fossil" "$@" -R "$DB"; }

seed() {
  "$PROGRAM/usr/bin/fossil" init --admin-user maya --project-name Larder --date-override 2025-01-06 "$DB" >/dev/null
  fossil user password maya "$PASSWORD"
  source "$SOURCE/sample_data.sh"
  sql "replace into config (name, value, mtime) values ('backoffice-disable', 1, 0), ('search-tkt', 1, 0), ('search-wiki', 1, 0);
    update user set cap = '' where login in ('nobody', 'anonymous')"
  trap stop EXIT
  start
  visit /login -o /dev/null -e "$URL/login" -d u=maya --data-urlencode "p=$PASSWORD"
  save_visitor
  save_database
}

start() { launch "$PROGRAM/usr/bin/fossil" server --nojail --port "127.0.0.1:$PORT" "$DB"; }

reset() { restore_database; }

# A ticket's row number changes with each edit, so its hash is the key. A new ticket's description is listed as a comment.
dump() {
  sql "select 'ticket', substr(tkt_uuid, 1, 10), title, type, status, severity, priority, resolution, foundin from ticket;
    select 'comment', tkt_rid, substr(tkt_uuid, 1, 10), trim(replace(icomment, char(13, 10), ' '))
      from ticketchng join ticket using (tkt_id) where icomment != '';
    select 'report', rn, title from reportfmt;
    select 'user', uid, login, cap, info from user;
    select 'setting', name, value from config where name in ('project-name', 'project-description', 'index-page', 'search-tkt', 'search-wiki', 'search-ci')
      and value not in ('', '0')"
  # Exporting is slow, so for the many weekly logs only the versions are counted.
  sql "select 'log', tagname, count(*) from tag join tagxref using (tagid) where tagname like 'wiki-Weekly log %' group by tagname"
  fossil wiki list | grep -v '^Weekly log ' | while read -r page; do echo "wiki|$page|$(fossil wiki export "$page" | tr -s '\r\n|' ' ' | sed 's/ $//')"; done
}
