# Tiny Tiny RSS (Dojo trees, menus and dialogs, icon-font controls), with made-up news feeds.
# It has a MariaDB of its own, which listens only on a socket in $DATA.
PORT=8142
PACKAGES=(tt-rss fonts-material-design-icons-iconfont libjs-{dojo-core,dojo-dijit,prototype,scriptaculous}
  php-php-gettext php-psr-log phpqrcode)

SITE=$PROGRAM/usr/share/tt-rss/www

install() {
  need "${PHP_PACKAGES[@]}" mariadb-server-core mariadb-client-core
  unpack "${PACKAGES[@]}"
  mkdir -p var/lib/tt-rss/feed-icons
  # It would not start without a way to fetch feeds, and here it must fetch none.
  sed -i 's/!function_exists("curl_init") && !ini_get("allow_url_fopen")/false/' "$SITE/include/sanity_check.php"
  # Debian's settings, with this copy's address and folders. The saved sign-in must work in any browser.
  sed -i -E "s#include_once\('/etc/tt-rss/database.php'\);#require getenv('DATA') . '/database.php'; define('_SESSION_SKIP_UA_CHECKS', true);#
    s#'%SELF_URL_PATH'#getenv('URL') . '/'#
    s#'/var/(lib|cache)/tt-rss'#getenv('DATA') . '/cache'#
    s#('CHECK_FOR_UPDATES', )true#\1false#
    s#('LOG_DESTINATION', )'syslog'#\1''#" etc/tt-rss/config.php
}

maria() { mariadb --no-defaults --socket "$DATA/mariadb.sock" --user "$(id -un)" --batch --default-character-set=utf8mb4 "$@"; }
sql() { maria --skip-column-names ttrss --execute "$1" | tr '\t' '|'; }
database_answers() { maria --execute 'select 1' >/dev/null 2>&1; }

query() {
  maria ttrss --execute "$1" | jq -Rn '[inputs | split("\t") | map(tonumber? // .)] | .[1:] | map(with_entries(.key |= "column\(.)"))'
}

MARIADB_OPTIONS=(--no-defaults "--datadir=$DATA/mariadb" "--user=$(id -un)" --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0)

start_database() {
  spawn mariadb database_answers /usr/sbin/mariadbd "${MARIADB_OPTIONS[@]}" --socket "$DATA/mariadb.sock" --skip-networking
}

seed() {
  mkdir -p cache/{images,upload,export,feeds}
  cat >database.php <<'PHP'
<?php
[$dbtype, $dbserver, $dbport, $dbuser, $dbname, $dbpass] = ['mysql', 'localhost', '', 'ttrss', 'ttrss', getenv('PASSWORD')];
// A search is in neither the address nor the database, so the last one is noted for the checks.
if (!empty($_POST['query'])) file_put_contents(__DIR__ . '/cache/search', 'search|last|' . strtolower(trim($_POST['query'])) . "\n");
PHP
  mariadb-install-db "${MARIADB_OPTIONS[@]}" --auth-root-socket-user="$(id -un)" --skip-test-db >/dev/null
  trap stop EXIT
  start_database
  maria --execute "create database ttrss; create database seed; grant all on ttrss.* to ttrss@localhost identified by '$PASSWORD'"
  maria ttrss <"$PROGRAM/usr/share/tt-rss/schema/ttrss_schema_mysql.sql"
  maria --init-command "set @password = '$PASSWORD'" ttrss <"$SOURCE/sample_data.sql"
  start_site
  visit /public.php -o /dev/null -d 'op=login&login=maya&profile=0' --data-urlencode "password=$PASSWORD"
  save_visitor
  sql "update ttrss_sessions set expire = 2147483647"
  for table in $(sql 'show tables'); do
    sql "create table seed.$table engine = MyISAM as select * from $table"
    echo "delete from $table; insert into $table select * from seed.$table;"
  done >reset.sql
}

# Tiny Tiny RSS does not serve as root, so root hands it to an unprivileged user.
start_site() {
  local user=()
  if [ "$(id -u)" = 0 ]; then
    chown -R nobody:nogroup "$DATA/cache" "$PROGRAM/var/lib/tt-rss"
    user=(setpriv --reuid nobody --regid nogroup --clear-groups)
  fi
  launch "${user[@]}" php -d allow_url_fopen=0 -d disable_functions=curl_init -d sendmail_path=/bin/true \
    -d "pdo_mysql.default_socket=$DATA/mariadb.sock" -d "include_path=.:$PROGRAM/usr/share/php" -S "127.0.0.1:$PORT" -t "$SITE"
}

start() {
  start_database
  start_site
}

# The first page lists fresh articles only, so article number N came N times 20 minutes ago.
reset() {
  rm -f "$DATA/cache/search"
  sql "set foreign_key_checks = 0; begin; $(cat "$DATA/reset.sql")
    update ttrss_entries set updated = utc_timestamp() - interval 20 * id minute, date_entered = updated, date_updated = updated;
    update ttrss_feeds set last_updated = utc_timestamp(), last_update_started = last_updated;
    commit"
}

# Opening an article marks it as read, so that is a record of its own. Of the settings that start with _, only the view's are listed.
dump() {
  sql "select 'article', ref_id, marked, published, score, coalesce(note, '') from ttrss_user_entries;
    select 'read', ref_id from ttrss_user_entries where not unread;
    select 'tag', concat(post_int_id, '-', tag_name) from ttrss_tags;
    select 'labelled', concat(article_id, '-', label_id) from ttrss_user_labels2;
    select 'label', id, caption, fg_color, bg_color from ttrss_labels2;
    select 'category', id, title from ttrss_feed_categories;
    select 'feed', f.id, f.title, coalesce(c.title, ''), feed_url, update_interval, purge_interval
      from ttrss_feeds f left join ttrss_feed_categories c on c.id = cat_id where f.owner_uid = 2;
    select 'filter', id, title, enabled from ttrss_filters2;
    select 'user', id, login, full_name, email, access_level from ttrss_users;
    select 'setting', pref_name, value from ttrss_user_prefs where owner_uid = 2
      and (left(pref_name, 1) != '_' or pref_name like '_DEFAULT_VIEW%')"
  [ ! -f "$DATA/cache/search" ] || cat "$DATA/cache/search"
}
