# Flask-Admin (Bootstrap, filters from a menu, cells that are edited in place), for a made-up animal shelter.
PORT=8163
PACKAGES=(flask-admin==2.2.1 flask-sqlalchemy wtforms)

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  cp "$SOURCE"/*.py .
  "$PROGRAM/bin/python" sample_data.py
  save_database
}

start() { launch "$PROGRAM/bin/flask" --app shelter run --host 127.0.0.1 --port "$PORT"; }

reset() { restore_database; }

dump() {
  sql "select 'animal', id, name, species, age, arrived, vaccinated, carer_id, notes from animal;
    select 'carer', id, first_name, last_name, email, phone from carer;
    select 'trait', id, name from trait;
    select 'animal-trait', animal_id || '-' || trait_id from animal_trait;
    select 'adoption', id, reference, animal_id, adopter, fee, status from adoption"
}
