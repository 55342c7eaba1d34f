# I Hate Money (Bootstrap 4, a form in a dialog, icon buttons that ask again), for a made-up shared flat.
PORT=8162
PACKAGES=(ihatemoney==7.2.1 flask==3.1.3 sqlalchemy==2.0.59 wtforms==3.2.2)
export IHATEMONEY_SETTINGS_FILE_PATH=$SOURCE/settings.py

install() {
  pip_install "${PACKAGES[@]}"
  # It would fetch exchange rates from another site.
  sed -i 's/rates = requests.get(.*/rates = {}/' lib/*/site-packages/ihatemoney/currency_convertor.py
}

seed() {
  "$PROGRAM/bin/python" "$SOURCE/sample_data.py" | save_cookies
  save_database
}

start() { launch "$PROGRAM/bin/flask" --app ihatemoney.wsgi:application run --host 127.0.0.1 --port "$PORT"; }

reset() { restore_database; }

# The history grows with each change, so only its oldest entry is listed, to show whether it was erased.
dump() {
  sql "select 'project', id, name, contact_email, logging_preference, default_currency from project;
    select 'history', id from bill_version where id = 1 and operation_type = 0;
    select 'person', id, name, weight, activated from person;
    select 'bill', b.id, what, name, amount, date, bill_type,
      (select group_concat(name) from (select name from billowers join person on id = person_id where bill_id = b.id order by name)),
      external_link from bill b join person p on p.id = payer_id"
}
