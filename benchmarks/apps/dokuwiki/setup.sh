# DokuWiki (icon page tools, section editing, a long settings form, a tree of access rules), for a made-up sailing club.
PORT=8117
PACKAGES=(dokuwiki libjs-jquery libjs-jquery-cookie libjs-jquery-ui libphp-simplepie php-geshi php-phpseclib)

WIKI=$PROGRAM/usr/share/dokuwiki

install() {
  need "${PHP_PACKAGES[@]}"
  unpack "${PACKAGES[@]}"
  # Debian's build names its folders by their absolute paths.
  grep -rlE --include='*.php' "'/usr/share/(php|javascript)" usr/share/dokuwiki |
    xargs sed -i -E "s#'/usr/share/(php|javascript)#'$PROGRAM/usr/share/\1#"
  cat >"$WIKI/inc/preload.php" <<'PHP'
<?php
if (!defined('DOKU_CONF')) define('DOKU_CONF', getenv('DATA') . '/wiki/conf/');
// The settings are PHP files, and a reset must take effect at once.
ini_set('opcache.revalidate_freq', '0');
PHP
  # These two plugins call DokuWiki's own site.
  rm -r var/lib/dokuwiki/lib/plugins/{extension,popularity}
  # This one would add a setting of its own each time the settings are saved.
  rm -r var/lib/dokuwiki/lib/plugins/authldap
}

# account LOGIN NAME GROUPS
account() { echo "$1:$(php -r 'echo password_hash(getenv("PASSWORD"), PASSWORD_BCRYPT);'):$2:$1@example.com:$3"; }

seed() {
  mkdir -p wiki/{conf,data/{attic,cache,index,locks,log,media,media_attic,media_meta,meta,pages,tmp}}
  find "$PROGRAM/etc/dokuwiki" -maxdepth 1 -type f -exec cp -t wiki/conf {} +
  cat >wiki/conf/local.php <<'PHP'
<?php
$conf['title'] = 'Sailing Club Wiki';
$conf['license'] = '';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['useheading'] = '1';
$conf['autopasswd'] = 0;
$conf['profileconfirm'] = 0;
PHP
  cat >wiki/conf/local.protected.php <<'PHP'
<?php
$conf['savedir'] = getenv('DATA') . '/wiki/data';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['jquerycdn'] = 0;
PHP
  printf '%s\t%s\t%s\n' '*' @ALL 1 '*' @user 8 'committee:*' @ALL 0 'committee:*' @committee 8 >wiki/conf/acl.auth.php
  {
    account maya 'Maya Sample' admin,user
    account tom 'Tom Example' user,committee
    account lena 'Lena Demo' user,racing
    account omar 'Omar Mock' user
    account priya 'Priya Specimen' user,committee
    account nils 'Nils Template' user,racing
    account guest1 'Open Day Guest' user
    account guest2 'Regatta Guest' user
  } >wiki/conf/users.auth.php
  php "$SOURCE/sample_data.php"

  trap stop EXIT
  start
  visit /doku.php -o /dev/null -d 'id=start&do=login&u=maya&r=1' --data-urlencode "p=$PASSWORD"
  # The "remember me" cookie signs in by itself, so each goal gets a session of its own.
  awk '$6 ~ /^DW/ { print $6, $7 }' cookies | save_cookies
  save_folder wiki
}

start() { launch_php "$WIKI"; }

reset() { restore_folder wiki; }

# DokuWiki keeps its records in files. views.sql lets SQLite read them as tables.
sql() { (cd "$DATA/wiki" && sqlite3 -cmd ".read '$SOURCE/views.sql'" :memory: "$@"); }

# A * in an access rule is printed as "all", since it is the wildcard of the checks.
dump() {
  sql "select 'page', id, replace(text, '|', '/') from page;
    select 'summary', page || '-' || number, type, summary from revision;
    select 'user', login, name, email, groups from user;
    select 'rule', replace(scope, '*', 'all') || ' ' || who, level from rule"
  (cd "$DATA/wiki/conf" && php -r '
    require "dokuwiki.php";
    require "local.php";
    foreach ($conf as $name => $value) echo "setting|$name|", strtr(is_array($value) ? json_encode($value) : $value, "|", "/"), "\n";')
}
