# MediaWiki (the Vector skin, OOUI widgets), as the wiki of a made-up allotment society.
PORT=8106
PACKAGES=(mediawiki mediawiki-classes)
DB=$DATA/db/wiki.sqlite

WIKI=$PROGRAM/usr/share/mediawiki
export MW_CONFIG_FILE=$DATA/LocalSettings.php

install() {
  need "${PHP_PACKAGES[@]}"
  unpack "${PACKAGES[@]}"
}

maintain() { php "$WIKI/maintenance/$1.php" "${@:2}" >/dev/null; }

seed() {
  maintain install --dbtype sqlite --dbpath "$DATA/db" --dbname wiki --confpath "$DATA" --server "$URL" \
    --scriptpath '' --skins Vector --pass "$PASSWORD" 'Allotment Wiki' Maya
  cat >>LocalSettings.php <<'PHP'
$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false;
$wgCacheDirectory = getenv('DATA') . '/cache';
$wgSessionCacheType = CACHE_DB;
$wgObjectCacheSessionExpiry = $wgExtendedLoginCookieExpiration = 10 * 365 * 86400;
$wgReauthenticateTime = ['default' => -1];
$wgDefaultUserOptions['watchdefault'] = $wgDefaultUserOptions['watchcreations'] = 0;
PHP
  for user in Tom Spambot; do maintain createAndPromote $user "$PASSWORD"; done

  # Each page of pages.txt starts with a line "@ TITLE".
  mkdir pages
  awk '/^@ / { file = "pages/" substr($0, 3); next } { print >file }' "$SOURCE/pages.txt"
  maintain importTextFiles --user Maya --summary 'First draft' --overwrite --rc pages/*
  echo 'Buy cheap watches now' | maintain edit --user Spambot --summary 'great offer' 'Watering rota'
  maintain runJobs
  sql "insert into watchlist (wl_user, wl_namespace, wl_title) values (1, 0, 'Compost'), (1, 1, 'Compost')"

  trap stop EXIT
  start
  local login='/index.php?title=Special:UserLogin'
  visit "$login" -o /dev/null --data-urlencode "wpLoginToken=$(visit "$login" | hidden_field wpLoginToken)" \
    -d 'wpName=Maya&wpRemember=1&wploginattempt=1&authAction=login&wpEditToken=%2B%5C' --data-urlencode "wpPassword=$PASSWORD"
  save_visitor
  save_database
  sqlite3 db/wikicache.sqlite ".backup db/wikicache.seed"
}

start() { launch_php "$WIKI"; }

reset() {
  restore_database
  DB=$DATA/db/wikicache.sqlite sql ".restore '$DATA/db/wikicache.seed'"
  DB=$DATA/db/wiki_jobqueue.sqlite sql 'delete from job'
}

# A page's line breaks are printed as spaces.
dump() {
  sql "select 'page', page_namespace || ':' || page_title,
      replace(replace(replace(old_text, char(10) || char(10), ' '), char(10), ' '), '|', '/')
      from page join slots on slot_revision_id = page_latest join content on content_id = slot_content_id
      join text on 'tt:' || old_id = cast(content_address as text);
    select 'summary', rev_id, replace(comment_text, '|', '/'), rev_minor_edit from revision
      join revision_comment_temp on revcomment_rev = rev_id join comment on comment_id = revcomment_comment_id;
    select 'watch', wl_user || '-' || wl_title from watchlist where wl_namespace = 0;
    select 'protection', page_title || '-' || pr_type, pr_level from page_restrictions join page on page_id = pr_page;
    select 'user', user_id, user_name, user_real_name from user;
    select 'group', ug_user || '-' || ug_group from user_groups;
    select 'block', ipb_address from ipblocks;
    select 'preference', up_user || '-' || up_property, up_value from user_properties
      where up_property not like 'rcfilters%' and up_property not like '%token' and up_property not like 'userjs%'"
}
