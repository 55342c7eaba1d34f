# Adminer (plain PHP forms), over a made-up tea shop's stock in SQLite.
PORT=8105
PACKAGES=(adminer)

install() {
  need "${PHP_PACKAGES[@]}"
  unpack "${PACKAGES[@]}"
}

seed() {
  sql <"$SOURCE/sample_data.sql"
  cp -r "$PROGRAM/usr/share/adminer" site
  cp "$SOURCE/index.php" site/adminer/local.php
  mv site/adminer/index.php site/adminer/adminer.php
  mv site/adminer/local.php site/adminer/index.php
  ln -s "$DB" site/adminer/shop.db
  trap stop EXIT
  start
  visit /adminer/ -o /dev/null
  visit /adminer/ -o /dev/null -d 'auth[driver]=sqlite&auth[server]=&auth[username]=maya&auth[db]=shop.db' \
    --data-urlencode "auth[password]=$PASSWORD"
  save_visitor
  save_database
  save_folder sessions
}

start() { launch_php "$DATA/site"; }

reset() {
  restore_database
  restore_folder sessions
}

# Goals may make, rename and drop tables, so the tables are looked up first.
dump() {
  sql "select 'table', name from sqlite_schema where type in ('table', 'view') and name not like 'sqlite%';
    select 'index', tbl_name || '-' || (select group_concat(name) from pragma_index_info(s.name))
      from sqlite_schema s where type = 'index';
    select 'column', s.name || '-' || c.name, lower(c.type) from sqlite_schema s, pragma_table_info(s.name) c
      where s.type = 'table' and s.name not like 'sqlite%'"
  sql "select format('select %Q, * from \"%w\";', name, name) from sqlite_schema
    where type = 'table' and name not like 'sqlite%'" | sql
}
