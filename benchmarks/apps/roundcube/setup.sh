# Roundcube (the Elastic skin), with a made-up mailbox in the IMAP server pymap. Sent mail is filed under Sent and goes nowhere.
# This is the hold-out: see README.md.
PORT=8108 # pymap takes the next one.
PACKAGES=(roundcube-core roundcube-sqlite3 libjs-bootstrap4 libjs-popper.js libjs-codemirror libjs-jquery
  libjs-jquery-minicolors libjs-jquery-ui libjs-jstimezonedetect php-pear php-auth-sasl php-mail-mime php-net-smtp
  php-net-socket php-masterminds-html5)

SITE=$PROGRAM/var/lib/roundcube

install() {
  need "${PHP_PACKAGES[@]}"
  unpack "${PACKAGES[@]}"
  grep -rlE '/(etc|var/lib|usr/share)/roundcube' --include '*.php' usr/share/roundcube |
    xargs -r sed -i -E "s#/(etc|var/lib|usr/share)/roundcube#$PROGRAM&#g"
  pip_install pymap==0.36.7
}

seed() {
  cp "$SOURCE/config.inc.php" "$PROGRAM/etc/roundcube/"
  mkdir -p "$SITE/plugins/keep_mail" temp
  cp "$SOURCE/keep_mail.php" "$SITE/plugins/keep_mail/"
  sql <"$PROGRAM/usr/share/roundcube/SQL/sqlite.initial.sql"
  sql <"$SOURCE/sample_data.sql"
  "$PROGRAM/bin/python" "$SOURCE/mailbox_data.py" seed

  trap stop EXIT
  start
  visit '/?_task=login' -o /dev/null --data-urlencode "_token=$(visit / | hidden_field _token)" \
    -d '_task=login&_action=login&_user=maya' --data-urlencode "_pass=$PASSWORD"
  save_visitor
  save_database
  save_folder mail
}

imap_answers() { (: <>"/dev/tcp/127.0.0.1/$((PORT + 1))") 2>/dev/null; }

start_imap() {
  imap_answers && fail "port $((PORT + 1)) is in use: set JEV_CU_APPS_PORT_SHIFT"
  spawn imap imap_answers "$PROGRAM/bin/pymap" --host 127.0.0.1 --port $((PORT + 1)) --no-tls \
    --no-service managesieve --no-service admin --no-service swim maildir "$DATA"
}

start() {
  start_imap
  launch_php "$SITE"
}

# pymap remembers the mailbox, so it is started afresh.
reset() {
  stop_process "$FOLDER/imap.pid"
  restore_database
  restore_folder mail
  start_imap
}

dump() {
  python3 "$SOURCE/mailbox_data.py" dump
  sql "select 'contact', contact_id, firstname, surname, email, words like '%555%' from contacts where not del;
    select 'group', contactgroup_id, name from contactgroups where not del;
    select 'member', contactgroup_id || '-' || contact_id from contactgroupmembers;
    select 'identity', identity_id, name, email, organization, \"reply-to\", signature from identities where not del;
    select 'response', response_id, name, data from responses where not del"
  sql 'select preferences from users' | php -r '
    $set = unserialize(trim(stream_get_contents(STDIN))) ?: [];
    foreach (["timezone", "time_format", "date_format", "mail_pagesize", "draft_autosave", "logout_purge", "mdn_default"] as $name)
      if (isset($set[$name])) echo "preference|$name|", var_export($set[$name], true), "\n";'
}
