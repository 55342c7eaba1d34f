<?php
define('DB_NAME', 'blog');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . getenv('DATA') . '/mariadb.sock');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', getenv('URL'));
define('WP_SITEURL', getenv('URL'));
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('COOKIEHASH', 'bakery');
define('DISABLE_WP_CRON', true);
define('DISALLOW_FILE_MODS', true);
$table_prefix = 'wp_';

// Hooks that are set before WordPress loads. They refuse every outside call and all mail, and skip the update checks.
$hook = fn($function) => [10 => [['function' => $function, 'accepted_args' => 0]]];
$checked_now = fn() => (object) ['last_checked' => time(), 'version_checked' => $GLOBALS['wp_version'], 'updates' => []];
$wp_filter = [
    'pre_http_request' => $hook(fn() => new WP_Error('offline', 'This site makes no outside calls.')),
    'pre_wp_mail' => $hook(fn() => true),
    'pre_site_transient_update_core' => $hook($checked_now),
    'pre_site_transient_update_plugins' => $hook($checked_now),
    'pre_site_transient_update_themes' => $hook($checked_now),
    'admin_email_check_interval' => $hook(fn() => 0),
];

defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
