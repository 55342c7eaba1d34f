# Prefect's server (React, Radix menus and dialogs, CodeMirror), with the pipelines of a made-up bicycle shop.
PORT=8111
PACKAGES=(prefect==3.9.9)

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  trap stop EXIT
  start
  "$PROGRAM/bin/python" "$SOURCE/sample_data.py" >ids.sed
  stop
  # The logos of blocks are on another site.
  sql 'update block_type set logo_url = null'
  sql .dump | sed -f ids.sed | sqlite3 "$DB.seed"
}

# With no background services, nothing is scheduled or marked late behind the user's back.
start() {
  launch env "PREFECT_HOME=$DATA/home" "PREFECT_SERVER_DATABASE_CONNECTION_URL=sqlite+aiosqlite:///$DB" \
    "PREFECT_API_URL=$URL/api" PREFECT_SERVER_ANALYTICS_ENABLED=false DO_NOT_TRACK=1 \
    PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT=false \
    "$PROGRAM/bin/prefect" server start --host 127.0.0.1 --port "$PORT" --no-services
}

# The lists show recent runs only, so run number N began N hours ago.
reset() {
  restore_database
  sql "update flow_run set start_time = strftime('%Y-%m-%d %H:%M:%f000', 'now', -substr(id, -2) || ' hours');
    update flow_run set expected_start_time = start_time, state_timestamp = start_time;
    update flow_run set end_time = strftime('%Y-%m-%d %H:%M:%f000', start_time, '5 minutes'),
      total_run_time = '1970-01-01 00:05:00.000000' where end_time is not null"
}

# tags_of TABLE: the SQL for a record's tags, in an order that does not depend on how they were entered.
tags_of() { echo "(select group_concat(value) from (select value from json_each($1.tags) order by 1))"; }

# A new run gets a random name, so runs are listed with their deployment.
dump() {
  sql "select 'variable', name, trim(value, '\"'), $(tags_of variable) from variable;
    select 'pool', name, type, description, concurrency_limit, is_paused from work_pool;
    select 'queue', p.name || '/' || q.name, q.concurrency_limit, q.is_paused from work_queue q join work_pool p on p.id = work_pool_id;
    select 'flow', name from flow;
    select 'deployment', d.name, d.description, $(tags_of d), p.name, l.\"limit\", paused from deployment d
      left join work_queue q on q.id = work_queue_id left join work_pool p on p.id = work_pool_id
      left join concurrency_limit_v2 l on l.id = concurrency_limit_id;
    select 'schedule', name || '/' || coalesce(schedule ->> 'cron', schedule ->> 'interval'), active
      from deployment_schedule join deployment d on d.id = deployment_id;
    select 'run', r.name, d.name, state_type from flow_run r left join deployment d on d.id = deployment_id;
    select 'limit', name, \"limit\", active, slot_decay_per_second from concurrency_limit_v2 where name not like 'deployment:%';
    select 'automation', name, enabled from automation"
  # Blocks are encrypted in the database.
  curl -fsS "$URL/api/block_documents/filter" --json '{}' | jq -r '.[] | "block|\(.name)|\(.block_type.slug)|\(.data.basepath // "")"'
}
