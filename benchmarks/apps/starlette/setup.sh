# Starlette-Admin (DataTables with a filter builder, Select2, actions in dialogs), for a made-up evening school.
PORT=8122
PACKAGES=(starlette-admin==0.17.1 starlette==1.11.2 'sqlalchemy[asyncio]==2.0.44' uvicorn==0.58.0 itsdangerous==2.2.0)

install() {
  pip_install "${PACKAGES[@]}"
  # The pages would fetch a font from another site.
  sed -i '/@import url/d' lib/*/site-packages/starlette_admin/templates/base.html
}

seed() {
  cp "$SOURCE"/*.py .
  "$PROGRAM/bin/python" sample_data.py
  trap stop EXIT
  start
  visit /admin/login -o /dev/null -d username=maya --data-urlencode "password=$PASSWORD"
  save_visitor
  save_database
}

start() { launch "$PROGRAM/bin/uvicorn" school:app --host 127.0.0.1 --port "$PORT"; }

reset() { restore_database; }

dump() {
  sql "select 'teacher', id, name, email, phone from teacher;
    select 'course', id, title, teacher_id, level, fee, starts, online from course;
    select 'student', id, name, email, city from student;
    select 'booking', id, reference, student_id, course_id, status, notes from booking"
}
