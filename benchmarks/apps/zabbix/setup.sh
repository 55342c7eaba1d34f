# Zabbix's front end (a side menu, filter panels, forms in dialogs, pickers that suggest), for a made-up firm's machines.
# No Zabbix server runs, so nothing is polled. It has a MariaDB of its own, which listens only on a socket in $DATA.
PORT=8183
PACKAGES=(zabbix-frontend-php=1:6.0.14+dfsg-1 'zabbix-server-mysql=1:6.0.14+dfsg-1*')

SITE=$PROGRAM/usr/share/zabbix
SCRIPTS=$PROGRAM/usr/share/zabbix-server-mysql

install() {
  need "${PHP_PACKAGES[@]}" php-bcmath php-gd mariadb-server-core mariadb-client-core
  unpack "${PACKAGES[@]}"
  rm usr/sbin/zabbix_server # Only the SQL scripts of its package are used.
  sed -i "s#'/etc/zabbix/#'$PROGRAM/etc/zabbix/#" "$SITE/include/classes/core/CConfigFile.php"
  # The front end must not look for a server.
  sed -i 's/@fsockopen(.*connect_timeout)/false/' "$SITE/include/classes/server/CZabbixServer.php"
  # Without this, each page warns if the system lacks the en_US locale.
  sed -i 's/^function zbx_locale_variants($language) {/& if ($language === "en_US") return ["C.UTF-8"];/' "$SITE/include/locales.inc.php"
}

maria() { mariadb --no-defaults --socket "$DATA/mariadb.sock" --user "$(id -un)" --batch --default-character-set=utf8mb4 "$@"; }
sql() { maria --skip-column-names "$@" | tr '\t' '|'; }
database_answers() { maria --execute 'select 1' >/dev/null 2>&1; }

MARIADB_OPTIONS=(--no-defaults "--datadir=$DATA/mariadb" "--user=$(id -un)" --innodb-file-per-table=0
  --innodb-flush-log-at-trx-commit=0 --innodb-log-file-size=16M)

# for_each_table SQL: runs the statements for each of Zabbix's tables, whose name takes the place of @.
for_each_table() {
  sql --execute "select 'set foreign_key_checks = 0; begin;';
    select replace('$1', '@', table_name) from information_schema.tables where table_schema = 'zabbix'; select 'commit;'" | maria
}

# Of the stock data only the settings, roles and users are loaded: no templates, scripts, media types or discovery rules.
seed() {
  cp "$SOURCE/zabbix.conf.php" "$PROGRAM/etc/zabbix/"
  mariadb-install-db "${MARIADB_OPTIONS[@]}" --auth-root-socket-user="$(id -un)" --skip-test-db >/dev/null
  trap stop EXIT
  start
  maria --execute "create database zabbix collate utf8mb4_bin; create database seed;
    create user maya@localhost identified by '$PASSWORD'; grant all on zabbix.* to maya@localhost"
  zcat "$SCRIPTS/schema.sql.gz" | maria zabbix
  zcat "$SCRIPTS/data.sql.gz" | grep -E '^INSERT INTO `(config|config_autoreg_tls|graph_theme|hstgrp|role|role_rule|users|users_groups|usrgrp)` ' | maria zabbix
  maria zabbix --execute "update users set username = 'maya', name = 'Maya', surname = 'Lind', rows_per_page = 20, refresh = '0',
      passwd = '$(php -r 'echo password_hash(getenv("PASSWORD"), PASSWORD_BCRYPT);')' where userid = 1;
    update config set default_timezone = 'UTC', server_check_interval = 0; delete from hstgrp where internal = 0"
  python3 "$SOURCE/sample_data.py"
  visit /index.php -o /dev/null -d 'name=maya&enter=Sign+in' --data-urlencode "password=$PASSWORD"
  save_visitor
  for_each_table 'create table seed.@ engine = Aria select * from zabbix.@;'
}

start() {
  spawn mariadb database_answers /usr/sbin/mariadbd "${MARIADB_OPTIONS[@]}" --socket "$DATA/mariadb.sock" --skip-networking
  printf '%s\n' "mysqli.default_socket=$DATA/mariadb.sock" opcache.enable_cli=1 >"$DATA/zabbix.ini"
  PHP_INI_SCAN_DIR=:$DATA launch_php "$SITE"
}

reset() { for_each_table 'delete from zabbix.@; insert into zabbix.@ select * from seed.@;'; }

# Zabbix keeps filters and sort orders in `profiles`, which is left out.
dump() {
  sql zabbix --execute "select 'host', hostid, host, if(name = host, '', name), status, description from hosts;
    select 'in', concat(hostid, '/', groupid) from hosts_groups;
    select 'interface', interfaceid, hostid, ip, dns, port from interface;
    select 'tag', concat(hostid, '/', tag), value from host_tag;
    select 'macro', concat(hostid, '/', macro), value from hostmacro;
    select 'group', groupid, name from hstgrp;
    select 'user', userid, username, name, surname, roleid, theme, rows_per_page, timezone, refresh, autologout from users;
    select 'team', usrgrpid, name, users_status, gui_access, debug_mode from usrgrp;
    select 'joined', concat(userid, '/', usrgrpid) from users_groups;
    select 'role', roleid, name from role;
    select 'dashboard', dashboardid, name from dashboard;
    select 'maintenance', maintenanceid, name, maintenance_type, active_since, active_till, description from maintenances;
    select 'covers', concat(maintenanceid, '/', groupid) from maintenances_groups;
    select 'config', configid, default_theme, search_limit, max_in_table, work_period, login_attempts from config"
}
