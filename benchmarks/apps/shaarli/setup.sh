# Shaarli (Pure CSS, cards with icon controls, tag fields that suggest), with a made-up person's bookmarks.
PORT=8141
PACKAGES=(shaarli fonts-fork-awesome php-{arthurhoaro-web-thumbnailer,gettext-languages,klogger,malkusch-lock}
  php-{netscape-bookmark-parser,nikic-fast-route,oscarotero-gettext,parsedown,parsedown-extra,pimple}
  php-{psr-container,psr-http-message,psr-log,pubsubhubbub-publisher,slim,text-template})

SITE=$PROGRAM/usr/share/shaarli

install() {
  need "${PHP_PACKAGES[@]}"
  unpack "${PACKAGES[@]}"
  # Debian's build names its folders by their absolute paths.
  grep -rlE --include='*.php' "['\"]/usr/share/" usr/share | xargs sed -i -E "s#(['\"])/usr/share/#\1$PROGRAM/usr/share/#"
  sed -i -E "s#'/var/(lib|cache)/shaarli/#'$DATA/store/#" "$SITE/application/config/ConfigManager.php"
}

records() { php -d "include_path=$PROGRAM/usr/share/php" -d error_reporting=E_ERROR "$SOURCE/records.php" "$1"; }

seed() {
  mkdir -p store/{data,tmp,cache,pagecache} ini
  # Shaarli would fetch the title of a new bookmark. Its settings are a PHP file, and a reset must take effect at once.
  printf '%s\n' disable_functions=curl_init opcache.revalidate_freq=0 >ini/shaarli.ini
  records seed
  trap stop EXIT
  start
  visit /login -o /dev/null -d "login=maya&longlastingsession=on&token=$(visit /login | hidden_field token)" --data-urlencode "password=$PASSWORD"
  # The "remember me" cookie signs in again after a reset has emptied the session.
  save_visitor
  save_folder store
}

start() { PHP_INI_SCAN_DIR=":$DATA/ini" launch_php "$SITE"; }

reset() {
  restore_folder store
  rm -f "$DATA"/sessions/*
}

# Shaarli keeps its records in one file, which SQLite reads as a table.
sql() {
  records json >"$DATA/bookmarks.json"
  sqlite3 :memory: -cmd "create table bookmark as select value ->> 'id' as id, value ->> 'title' as title, value ->> 'url' as url,
    value ->> 'description' as description, value ->> 'tags' as tags, value ->> 'private' as private, value ->> 'sticky' as sticky
    from json_each(readfile('$DATA/bookmarks.json'))" "$@"
}

# The list's filters and its page size are kept in the session, not in the address.
dump() {
  sql "select 'bookmark', * from bookmark"
  records settings
  cat /dev/null "$DATA"/sessions/* 2>/dev/null | grep -oE 'visibility\|s:[0-9]+:"[a-z]+|untaggedonly\|b:1|LINKS_PER_PAGE\|i:[0-9]+' |
    sed -E '/i:20$/d; s/\|.*[:"]/|/; s/^/view|/' || true
}
