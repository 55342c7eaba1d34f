# phpMyAdmin (a tree of databases, tabs, row actions, pages loaded by script), over a made-up sports club's records.
# It has a MariaDB of its own, which listens only on a socket in $DATA.
PORT=8112
PACKAGES=(phpmyadmin libjs-{codemirror,jquery,jquery-mousewheel,jquery-tablesorter,jquery-timepicker,jquery-ui}
  php-{composer-ca-bundle,fig-http-message-util,getallheaders,google-recaptcha,mariadb-mysql-kbs,nikic-fast-route}
  php-{slim-psr7,twig,twig-i18n-extension,webmozart-assert} php-phpmyadmin-{motranslator,shapefile,sql-parser}
  php-psr-{cache,container,http-factory,http-message,log}
  php-symfony-{cache,cache-contracts,config,dependency-injection,deprecation-contracts,expression-language}
  php-symfony-{filesystem,polyfill-php80,service-contracts,var-exporter})

SITE=$PROGRAM/usr/share/phpmyadmin

install() {
  need "${PHP_PACKAGES[@]}" mariadb-server-core mariadb-client-core
  unpack "${PACKAGES[@]}"
  # Debian's build looks for its settings and libraries in the system's folders.
  sed -i -E "s#'/(etc|var/lib|usr/share)/#'$PROGRAM/\1/#" "$SITE/libraries/vendor_config.php" "$SITE/autoload.php"
}

maria() { mariadb --no-defaults --socket "$DATA/mariadb.sock" --user "$(id -un)" --batch --default-character-set=utf8mb4 "$@"; }
sql() { maria --skip-column-names "$@" | tr '\t' '|'; }
database_answers() { maria --execute 'select 1' >/dev/null 2>&1; }

query() {
  maria club --execute "$1" | jq -Rn '[inputs | split("\t")] | .[0] as $names | .[1:]
    | map([$names, map(tonumber? // .)] | transpose | map({(.[0]): .[1]}) | add)'
}

MARIADB_OPTIONS=(--no-defaults "--datadir=$DATA/mariadb" "--user=$(id -un)" --skip-innodb --default-storage-engine=MyISAM)

# Maya lacks the FILE privilege, so no query of hers can read or write a file.
seed() {
  cp "$SOURCE/config.inc.php" "$PROGRAM/etc/phpmyadmin/"
  mariadb-install-db "${MARIADB_OPTIONS[@]}" --auth-root-socket-user="$(id -un)" --skip-test-db >/dev/null
  trap stop EXIT
  start
  maria <"$SITE/sql/create_tables.sql"
  maria --execute "create user maya@localhost identified by '$PASSWORD';
    grant select, insert, update, delete, create, drop, alter, index, create view, show view, trigger, event,
      create temporary tables, lock tables, reload on *.* to maya@localhost"
  token=$(visit / | hidden_field token)
  visit '/index.php?route=/' -o /dev/null -d "server=1&pma_username=maya&token=$token" --data-urlencode "pma_password=$PASSWORD" \
    -d "set_session=$(awk '$6 == "phpMyAdmin" { print $7 }' "$DATA/cookies")"
  save_visitor
  save_folder sessions
}

start() {
  spawn mariadb database_answers /usr/sbin/mariadbd "${MARIADB_OPTIONS[@]}" --socket "$DATA/mariadb.sock" \
    --skip-networking --character-set-server=utf8mb4
  launch_php "$SITE"
}

OURS="not in ('information_schema', 'mysql', 'performance_schema', 'phpmyadmin', 'sys')"

# phpMyAdmin remembers settings and sort orders in a database of its own, so that is emptied too.
reset() {
  sql --execute "select concat('drop database \`', schema_name, '\`;') from information_schema.schemata where schema_name $OURS;
    select concat('delete from phpmyadmin.', table_name, ';') from information_schema.tables where table_schema = 'phpmyadmin'" |
    cat - "$SOURCE/sample_data.sql" | maria
  restore_folder sessions
}

# Goals may make, rename and drop tables, so the tables are looked up first.
dump() {
  sql information_schema --execute "select 'database', schema_name from schemata where schema_name $OURS;
    select 'table', concat(table_schema, '.', table_name), table_comment from tables where table_schema $OURS;
    select 'column', concat(table_schema, '.', table_name, '.', column_name), column_type from columns where table_schema $OURS;
    select 'index', concat(table_schema, '.', table_name, '.', group_concat(column_name order by seq_in_index)), non_unique
      from statistics where table_schema $OURS group by table_schema, table_name, index_name;
    select 'favourite', name from phpmyadmin.pma__favorite, json_table(\`tables\`, '\$[*]' columns (name text path '\$.table')) listed"
  sql --execute "select concat('select ', quote(concat(table_schema, '.', table_name)), ', t.* from \`', table_schema, '\`.\`', table_name, '\` t;')
    from information_schema.tables where table_schema $OURS" | sql
  # phpMyAdmin also saves the console's state and some of its defaults, which are no changes of the user's.
  sql --raw --execute 'select config_data from phpmyadmin.pma__userconfig' |
    jq -r 'to_entries[] | select(.key | test("^(Console/|Server/|DefaultTransformations/|LoginCookie|SendErrorReports|2fa|collation_connection|lang)") | not) | "setting|\(.key)|\(.value)"'
}
