<?php
// Installs the site, fills it, and prints maya's cookies.
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1:' . getenv('PORT');

// Takes the place of WordPress's own sample post, page and comment.
function wp_install_defaults() {}

require getenv('PROGRAM') . '/usr/share/wordpress/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Corner Bakery', 'maya', 'maya@example.com', true, '', getenv('PASSWORD'));
wp_set_current_user(1);
update_option('blogdescription', 'Fresh every morning');
update_option('show_avatars', 0); // They come from gravatar.com.
update_option('timezone_string', 'UTC');
update_user_meta(1, 'show_welcome_panel', 0);
update_user_meta(1, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false], '_modified' => gmdate('c')]);
update_user_meta(1, 'metaboxhidden_dashboard', ['dashboard_primary']);

foreach (['tom' => 'author', 'lena' => 'subscriber', 'omar' => 'contributor'] as $name => $role) {
    wp_insert_user(['user_login' => $name, 'user_email' => "$name@example.com", 'user_pass' => getenv('PASSWORD'), 'role' => $role]);
}
foreach (['Uncategorized', 'Recipes', 'News', 'Events'] as $name) wp_insert_term($name, 'category');
foreach (['vegan', 'seasonal', 'glutenfree'] as $name) wp_insert_term($name, 'post_tag');

// Titles with their categories' ids, oldest first.
$posts = [
    'Our first loaf' => 3, 'Rye starter basics' => 2, 'Meet the millers' => 3, 'Cinnamon buns' => 2, 'Spring open day' => 4,
    'Focaccia at home' => 2, 'New oven arrives' => 3, 'Lemon drizzle cake' => 2, 'Bread class for kids' => 4, 'Seeded bagels' => 2,
    'Flour prices' => 3, 'Plum tart' => 2, 'Harvest market' => 4, 'Soda bread' => 2, 'We won a prize' => 3, 'Oat biscuits' => 2,
    'Pizza night' => 4, 'Brioche' => 2, 'Delivery by bike' => 3, 'Apple crumble' => 2, 'Winter hours' => 3, 'Gingerbread' => 2,
    'Easter menu' => 3, 'Croissant workshop' => 4,
];
$paragraph = fn($text) => "<!-- wp:paragraph -->\n<p>$text</p>\n<!-- /wp:paragraph -->";
foreach (array_keys($posts) as $i => $title) {
    wp_insert_post([
        'post_title' => $title, 'post_content' => $paragraph('More soon.'), 'post_category' => [$posts[$title]],
        'post_status' => $i < 22 ? 'publish' : 'draft', 'post_author' => $i % 4 == 3 ? 2 : 1,
        'post_date' => gmdate('Y-m-d 09:00:00', strtotime('2024-01-08') + $i * 14 * 86400),
    ]);
}
foreach (['About us', 'Contact', 'Wholesale'] as $title) {
    wp_insert_post(['post_type' => 'page', 'post_title' => $title, 'post_content' => $paragraph('More soon.'), 'post_status' => 'publish']);
}
$comments = [
    ['Priya Demo', 4, 'Can I freeze the dough?', 1], ['Sam Specimen', 12, 'Lovely with cream.', 0],
    ['Greta Mock', 14, 'Mine came out flat.', 0], ['Casino King', 18, 'Win big money today', 0], ['Ivo Tester', 17, 'See you there!', 1],
];
foreach ($comments as $i => [$author, $post, $text, $approved]) {
    wp_insert_comment([
        'comment_author' => $author, 'comment_author_email' => strtolower(strtok($author, ' ')) . '@example.com',
        'comment_post_ID' => $post, 'comment_content' => $text, 'comment_approved' => $approved,
        'comment_date' => '2024-12-1' . $i . ' 10:00:00',
    ]);
}

$until = time() + 10 * YEAR_IN_SECONDS;
$token = WP_Session_Tokens::get_instance(1)->create($until);
foreach (['auth' => AUTH_COOKIE, 'logged_in' => LOGGED_IN_COOKIE] as $scheme => $name) {
    echo $name, ' ', rawurlencode(wp_generate_auth_cookie(1, $until, $scheme, $token)), "\n";
}
