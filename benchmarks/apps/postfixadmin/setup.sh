# PostfixAdmin (Bootstrap 3, drop-down menus, paged tables, native confirmations), with made-up mail domains.
PORT=8174
PACKAGES=(postfixadmin)

SITE=$PROGRAM/usr/share/postfixadmin

install() {
  need "${PHP_PACKAGES[@]}"
  unpack "${PACKAGES[@]}"
  # Debian's installer would write this file of database settings.
  sed -i '/^require.*dbconfig/d; s/= \$db[a-z]*;/= "";/' etc/postfixadmin/config.inc.php
  ln -s "$DATA/config.php" etc/postfixadmin/config.local.php
  # It would send each new mailbox a welcome mail, and its footer links to an update check.
  sed -i '/^function smtp_mail(/a return true;' "$SITE/functions.inc.php"
  sed -i '/<a target="_blank".*github/d; /<span id="update-check"/,/<\/span>/d' "$SITE/templates/footer.tpl"
}

seed() {
  cp "$SOURCE/config.php" .
  touch "$DB"
  php "$SITE/public/upgrade.php" >/dev/null
  sed "s|HASH|$(php -r 'echo crypt(getenv("PASSWORD"), "\$1\$sample");')|g" "$SOURCE/sample_data.sql" | sql
  save_database
  trap stop EXIT
  start
  visit /login.php -o /dev/null -d "fUsername=maya@example.com&token=$(visit /login.php | hidden_field token)" --data-urlencode "fPassword=$PASSWORD"
  save_visitor
  save_folder sessions
}

start() { launch_php "$SITE/public"; }

# The session remembers the last domain and search.
reset() {
  restore_database
  restore_folder sessions
}

# A password shows as 1 until it is changed. Each mailbox has an alias to itself, which is left out.
dump() {
  sql "select 'domain', domain, description, aliases, mailboxes, backupmx, active from domain;
    select 'mailbox', username, name, quota / 1024000, active, email_other, password like '\$1\$sample%' from mailbox;
    select 'alias', address, goto, active from alias where address != goto;
    select 'aliasdomain', alias_domain, target_domain, active from alias_domain;
    select 'admin', username, superadmin, active, password like '\$1\$sample%', (select group_concat(domain) from
      (select domain from domain_admins d where d.username = a.username order by domain)) from admin a"
}
