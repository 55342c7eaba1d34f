# django-todo (Bootstrap 5, folded forms, a button in each row), for a made-up community theatre.
PORT=8172
PACKAGES=(django-todo==2.7.0 django==5.2.20 django-autocomplete-light==5.0.0 bootstrap@5.3.3 jquery@3.7.1)

install() {
  pip_install "${PACKAGES[@]:0:3}"
  npm install --silent --no-audit --no-fund --prefix "$PROGRAM" "${PACKAGES[@]:3}"
}

manage() { "$PROGRAM/bin/python" -m django "$@" --settings settings --pythonpath "$DATA"; }

seed() {
  cp "$SOURCE"/*.{py,html} .
  manage migrate -v0
  manage shell -v0 -c 'import sample_data' | save_cookies
  save_database
}

start() { launch "$PROGRAM/bin/python" -m django runserver --noreload "127.0.0.1:$PORT" --settings settings --pythonpath "$DATA"; }

reset() { restore_database; }

dump() {
  sql "select 'task', t.id, title, l.name, completed, due_date,
        (select group_concat(username) from (select username from todo_task_assigned_to join auth_user u on u.id = user_id
          where task_id = t.id order by 1)), note
      from todo_task t join todo_tasklist l on l.id = task_list_id;
    select 'list', l.id, l.name, g.name from todo_tasklist l join auth_group g on g.id = group_id;
    select 'comment', id, task_id, body from todo_comment;
    select 'attachment', id, task_id from todo_attachment"
}
