# Calibre-Web (a grid of covers, details in a dialog, icon sort buttons, a table edited in place), for a made-up library.
PORT=8171
PACKAGES=(calibreweb==0.6.27 flask==3.1.3 sqlalchemy==2.0.59)
LIBRARY=$DATA/library/metadata.db
export CALIBRE_DBPATH=$DATA

install() {
  need libmagic1
  pip_install "${PACKAGES[@]}"
  # "Fetch Metadata" would ask other sites through these.
  rm lib/*/site-packages/calibreweb/cps/metadata_provider/*.py
}

seed() {
  mkdir library
  sqlite3 "$LIBRARY" <"$SOURCE/library.sql"
  sqlite3 "$LIBRARY" "select path, name from books join data on book = books.id" | while IFS='|' read -r folder name; do
    mkdir -p "library/$folder"
    echo "$name" >"library/$folder/$name.txt"
  done
  # Setting the first user's password also makes the settings database.
  "$PROGRAM/bin/cps" -p "$DB" -s "admin:$PASSWORD"
  sql <"$SOURCE/settings.sql"
  sql "update settings set config_calibre_dir = '$DATA/library', config_port = $PORT"
  save_database
  save_folder library
}

# A session lasts a month, so Maya signs in at each start.
start() {
  reset
  TMPDIR=$DATA launch "$PROGRAM/bin/python" "$SOURCE/serve.py" -p "$DB" -i 127.0.0.1
  rm -f cookies
  visit /login -o /dev/null -d "username=maya&password=$PASSWORD&csrf_token=$(visit /login | hidden_field csrf_token)"
  save_visitor
  save_database
}

reset() { restore_database; restore_folder library; }

query() { sql -json -cmd "attach '$LIBRARY' as library" "$1"; }

# names TABLE COLUMN [FIELD]: SQL for what a book is linked to in that table.
names() {
  echo "(select group_concat(n) from (select x.${3:-name} n from books_$1_link l join $1 x on x.id = l.$2 where book = b.id order by 1))"
}

dump() {
  sql "attach '$LIBRARY' as library;
    select 'book', id, title, $(names authors author), $(names tags tag), $(names series series), series_index + 0.0,
      $(names publishers publisher), $(names ratings rating 'rating / 2'), $(names languages lang_code lang_code), date(pubdate) from books b;
    select 'description', book, replace(replace(text, '<p>', ''), '</p>', '') from comments;
    select 'file', book, format from data;
    select 'identifier', id, book, type, val from identifiers;
    select 'read', book_id from book_read_link where read_status = 1;
    select 'archived', book_id from archived_book where is_archived;
    select 'shelf', id, name, is_public from shelf;
    select 'shelved', shelf || ':' || book_id from book_shelf_link;
    select 'user', id, name, email, kindle_mail, locale, default_language, sidebar_view from user"
}
