# WordPress (list tables, Quick Edit, the React block editor), as the blog of a made-up bakery.
# It cannot use SQLite, so it has a MariaDB of its own, which listens only on a socket in $DATA.
PORT=8107
PACKAGES=(wordpress wordpress-theme-twentytwentyone libjs-underscore libjs-cropper)

SITE=$PROGRAM/usr/share/wordpress

install() {
  need "${PHP_PACKAGES[@]}" mariadb-server-core mariadb-client-core
  unpack "${PACKAGES[@]}"
  cp -r var/lib/wordpress/wp-content/. "$SITE/wp-content/" 2>/dev/null || true
}

maria() { mariadb --no-defaults --socket "$DATA/mariadb.sock" --batch --default-character-set=utf8mb4 "$@"; }
sql() { maria --skip-column-names blog --execute "$1" | tr '\t' '|'; }
database_answers() { maria --execute 'select 1' >/dev/null 2>&1; }

query() {
  maria blog --execute "$1" | jq -Rn '[inputs | split("\t")] | .[0] as $names | .[1:]
    | map([$names, map(tonumber? // .)] | transpose | map({(.[0]): .[1]}) | add)'
}

start_database() {
  spawn mariadb database_answers /usr/sbin/mariadbd --no-defaults --datadir "$DATA/mariadb" --user "$(id -un)" \
    --socket "$DATA/mariadb.sock" --skip-networking --skip-grant-tables --skip-innodb --default-storage-engine=MyISAM
}

# copy_tables FROM TO
copy_tables() {
  maria --skip-column-names "$1" --execute 'show tables' |
    sed "s/.*/create or replace table $2.& like $1.&; insert into $2.& select * from $1.&;/" |
    maria --init-command "set sql_mode = ''"
}

seed() {
  cp "$SOURCE/wp-config.php" "$SITE/"
  mkdir mariadb
  trap stop EXIT
  start_database
  maria --execute 'create database blog; create database seed'
  php -d sendmail_path=/bin/true "$SOURCE/sample_data.php" | save_cookies
  copy_tables blog seed
}

start() {
  start_database
  launch_php "$SITE"
}

reset() { copy_tables seed blog; }

# Opening the editor makes an empty "auto-draft" and a style sheet, which are no changes of the user's.
dump() {
  sql "select post_type, id, post_title, post_status, post_author, comment_status,
      trim(regexp_replace(post_content, '<[^>]*>|\\\\n', '')) from wp_posts
      where post_type in ('post', 'page') and post_status != 'auto-draft';
    select taxonomy, term_id, name, description, parent from wp_terms join wp_term_taxonomy using (term_id)
      where taxonomy in ('category', 'post_tag');
    select 'filed', concat(object_id, '-', name) from wp_term_relationships join wp_term_taxonomy using (term_taxonomy_id)
      join wp_terms using (term_id) join wp_posts on id = object_id where post_type = 'post' and post_status != 'auto-draft';
    select 'comment', comment_id, comment_post_id, comment_author, comment_content, comment_approved from wp_comments;
    select 'user', id, user_login, user_email, user_url from wp_users;
    select 'profile', concat(user_id, '-', meta_key), meta_value from wp_usermeta
      where meta_key in ('first_name', 'last_name', 'nickname', 'description', 'admin_color');
    select 'role', user_id, regexp_substr(meta_value, '[a-z]{4,}') from wp_usermeta where meta_key = 'wp_capabilities';
    select 'option', option_name, option_value from wp_options where option_name in ('blogname', 'blogdescription',
      'start_of_week', 'timezone_string', 'date_format', 'time_format', 'posts_per_page', 'posts_per_rss', 'blog_public',
      'default_role', 'default_category', 'show_on_front', 'siteurl', 'home', 'admin_email', 'permalink_structure', 'template');
    select 'switch', option_name, option_value = '1' from wp_options where option_name in ('users_can_register',
      'comment_moderation', 'comment_registration', 'require_name_email', 'thread_comments', 'show_avatars');
    select 'sticky', 'posts', option_value from wp_options where option_name = 'sticky_posts'"
}
