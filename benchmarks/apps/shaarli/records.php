<?php
// Writes the sample data ("seed"), or prints the bookmarks ("json") or the settings ("settings").
require getenv('PROGRAM') . '/usr/share/shaarli/autoload.php';
require_once getenv('PROGRAM') . '/usr/share/shaarli/application/Utils.php';
require_once getenv('PROGRAM') . '/usr/share/shaarli/application/bookmark/LinkUtils.php';

use Shaarli\Bookmark\{Bookmark, BookmarkArray, BookmarkIO};
use Shaarli\Config\ConfigManager;

// Title, path, description, tags, and whether it is private. The oldest comes first.
const BOOKMARKS = [
    ['Knots every camper needs', 'knots', 'Six knots with drawings', 'outdoors howto', false],
    ['Tax return checklist', 'tax', 'Papers to gather by April', 'money', true],
    ['Lentil soup in one pot', 'lentil-soup', 'Serves four', 'recipes vegan', false],
    ['Regex cheat sheet', 'regex', 'Anchors, groups and classes', 'coding reference', false],
    ['Night trains of Europe', 'night-trains', 'A map of all routes', 'travel trains', false],
    ['Pruning apple trees', 'pruning', 'Best done in winter', 'garden howto', false],
    ['Old forum thread on routers', 'routers', 'Probably out of date', '', false],
    ['Index funds explained', 'index-funds', 'A long read', 'money toread', false],
    ['Focaccia for beginners', 'focaccia', 'Needs a night in the fridge', 'recipes baking', false],
    ['Git rebase step by step', 'rebase', 'With diagrams', 'coding howto', false],
    ['Lisbon on foot', 'lisbon', 'Three walks through the old town', 'travel', false],
    ['Composting in a flat', 'compost', 'Worm bins compared', 'garden', false],
    ['Birthday gift ideas', 'gifts', 'For Tom and Lena', 'family', true],
    ['Bicycle chain care', 'chain', 'Clean it every month', 'bikes howto', false],
    ['The history of the metre', 'metre', 'From the meridian to light', 'science toread', false],
    ['Chickpea curry', 'curry', 'Ready in half an hour', 'recipes vegan', false],
    ['CSS grid by example', 'grid', 'Common layouts', 'coding reference', false],
    ['Ferry times to the islands', 'ferry', 'Summer timetable', 'travel', false],
    ['Mortgage calculator', 'mortgage', 'Compares fixed and variable rates', 'money', true],
    ['Why the sky is blue', 'sky', 'Scattering in plain words', 'science', false],
    ['Sourdough starter guide', 'sourdough', 'Feed it twice a day', 'recipes baking', false],
    ['Weekend cycling routes', 'routes', 'Mostly flat', 'bikes outdoors', false],
    ['Winter sale coupons', 'coupons', 'Expired in February', 'misc', false],
    ['Balcony tomatoes', 'tomatoes', 'Varieties for small pots', 'garden', false],
    ['SQL window functions', 'window-functions', 'Ranks and running totals', 'coding toread', false],
    ['Library opening hours', 'library', 'Closed on Mondays', '', false],
    ['Packing list for Norway', 'norway', 'Do not forget the rain gear', 'travel outdoors', true],
    ['Standing desk review', 'desk', 'Five desks tested', 'misc', false],
];

function seed(ConfigManager $conf): void
{
    $salt = sha1('sample');
    $settings = [
        'credentials.login' => 'maya',
        'credentials.salt' => $salt,
        'credentials.hash' => sha1(getenv('PASSWORD') . 'maya' . $salt),
        'general.title' => "Maya's bookmarks",
        'general.timezone' => 'Europe/London',
        'general.retrieve_description' => false,
        'general.enable_async_metadata' => false,
        'translation.language' => 'en',
        'thumbnails.mode' => 'none',
        'updates.check_updates' => false,
        'api.enabled' => false,
        'api.secret' => 'sample-secret',
    ];
    foreach ($settings as $name => $value) $conf->set($name, $value);
    $conf->write(true);

    $bookmarks = new BookmarkArray();
    foreach (BOOKMARKS as $i => [$title, $path, $description, $tags, $private]) {
        $id = $i + 1;
        $bookmarks[$id] = (new Bookmark())->fromArray(compact('id', 'title', 'description', 'tags', 'private') + [
            'url' => "https://example.com/$path",
            'shorturl' => sprintf('link%02d', $id),
            'created' => new DateTime(sprintf('2025-03-%02d 10:00', $id)),
        ]);
    }
    $bookmarks->reorder();
    (new BookmarkIO($conf))->write($bookmarks);
}

function printBookmarks(ConfigManager $conf): void
{
    $rows = [];
    foreach ((new BookmarkIO($conf))->read() as $bookmark) {
        $tags = $bookmark->getTags();
        sort($tags);
        $rows[] = [
            'id' => $bookmark->getId(),
            'title' => trim($bookmark->getTitle()),
            'url' => $bookmark->getUrl(),
            'description' => trim(preg_replace('/\s+/', ' ', $bookmark->getDescription())),
            'tags' => implode(' ', $tags),
            'private' => (int) $bookmark->isPrivate(),
            'sticky' => (int) $bookmark->isSticky(),
        ];
    }
    echo json_encode($rows);
}

function printSettings(ConfigManager $conf): void
{
    $names = [
        'credentials.hash', 'general.title', 'general.header_link', 'general.timezone', 'general.retrieve_description',
        'general.tags_separator', 'resource.theme', 'formatter', 'translation.language', 'security.session_protection_disabled',
        'privacy.default_private_links', 'privacy.hide_public_links', 'feed.rss_permalinks', 'updates.check_updates',
        'api.enabled', 'api.secret', 'thumbnails.mode',
    ];
    foreach ($names as $name) echo "setting|$name|", html_entity_decode($conf->get($name)), "\n";
    foreach ($conf->get('general.enabled_plugins') as $name) echo "plugin|$name\n";
}

['seed' => 'seed', 'json' => 'printBookmarks', 'settings' => 'printSettings'][$argv[1]](new ConfigManager());
