# Piccolo Admin (Vue), over a made-up evening school's teachers, courses and students.
PORT=8120
PACKAGES=(piccolo_admin==1.14.0 piccolo_api==1.11.0 'piccolo[sqlite]==1.40.0' fastapi==0.170.4 uvicorn==0.58.0)

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  cp "$SOURCE"/*.py .
  PICCOLO_CONF=school "$PROGRAM/bin/python" sample_data.py | save_cookies
  save_database
}

start() { launch env PICCOLO_CONF=school "$PROGRAM/bin/uvicorn" --factory school:admin --host 127.0.0.1 --port "$PORT"; }

reset() { restore_database; }

dump() { for table in teacher course student enrolment; do sql "select '$table', * from $table"; done; }
