<?php
// Writes the club's pages through DokuWiki itself, so that they have a history and can be searched.
define('DOKU_INC', getenv('PROGRAM') . '/usr/share/dokuwiki/');
define('NOSESSION', true);
$_SERVER += ['HTTP_HOST' => '127.0.0.1', 'SERVER_PORT' => getenv('PORT')];
require DOKU_INC . 'inc/init.php';

function write(string $id, string $title, string $text, string $author = 'maya', string $summary = 'created'): void
{
    $_SERVER['REMOTE_USER'] = $author;
    saveWikiText($id, ($title ? "====== $title ======\n\n" : '') . "$text\n", $summary);
    idx_addPage($id, false, true);
}

function links(string ...$ids): string
{
    return implode("\n", array_map(fn($id) => "  * [[$id]]", $ids));
}

write('club:hours', 'Opening hours', 'The clubhouse opens at 9am and closes at dusk.');
write('club:fees', 'Membership fees', <<<'TEXT'
^ Membership ^ Fee ^ Guests ^
| Adult | 140 | 2 |
| Family | 235 | 4 |
| Student | 65 | 1 |
| Junior | 40 | 0 |
| Social | 25 | 1 |
TEXT);
write('club:rules', 'Club rules', 'Wear a lifejacket on the pontoon.');
write('club:directions', 'Getting here', "===== By car =====\n\nPark behind the boat shed.\n\n===== By bus =====\n\nTake the 14 to Mill Lane.");
write('club:galley', 'Galley rota', 'Lena cooks on Saturdays.');
write('boats:heron', 'Heron', 'A training dinghy, kept in berth 17.');
write('boats:kestrel', 'Kestrel', 'A racing dinghy, kept in berth 23. Her mainsail is torn.');
write('boats:puffin', 'Puffin', 'The safety boat. Check the fuel and the spare lifejacket before launching.');
write('racing:results', 'Spring series results', <<<'TEXT'
^ Helm ^ Boat ^ Points ^
| Lena Demo | Kestrel | 7 |
| Nils Template | Osprey | 11 |
| Priya Specimen | Tern | 16 |
| Omar Mock | Heron | 22 |
TEXT);
write('racing:regatta_2019', 'Regatta 2019', 'Called off for lack of wind.');
write('racing:crew', 'Crew wanted', 'Nils needs a crew for Sundays.', 'nils');
write('committee:minutes', 'Committee minutes', 'We agreed to repaint the pontoon.', 'priya');
write('sidebar', '', links('club:hours', 'club:fees', 'club:rules', 'club:directions', 'club:galley'));
write('start', 'Welcome aboard', implode("\n\n", [
    '===== Boats =====', links('boats:heron', 'boats:kestrel', 'boats:puffin'),
    '===== Racing =====', links('racing:results', 'racing:crew', 'racing:regatta_2019'),
    '===== Committee =====', links('committee:minutes'),
]));

// A revision is named by its second, so the next edit must come in a later one. So must a goal's.
sleep(1);
write('club:galley', 'Galley rota', 'Nobody cooks any more.', 'omar', 'rota dropped');
sleep(1);
