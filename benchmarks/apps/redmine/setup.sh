# Redmine (Rails, jQuery UI dialogs, context menus, a filter builder), as the tracker of a made-up museum.
PORT=8114
PACKAGES=(redmine)

SITE=$PROGRAM/usr/share/redmine
export RAILS_ENV=production SECRET_KEY_BASE=sample DATABASE_URL=sqlite3:$DB?timeout=10000

# Only the libraries are installed, since Redmine's own package would set up a database for the whole system.
install() {
  need ruby-sqlite3 ruby-webrick $(apt-cache depends --important redmine | awk '$2 ~ /^ruby-/ { print $2 }')
  unpack "${PACKAGES[@]}" libjs-chart.js libjs-jquery libjs-jquery-ui libjs-raphael ruby-jquery-rails
  cd "$SITE"
  rm Gemfile.lock instances config/database.yml
  mkdir instances
  echo 'production: {adapter: sqlite3}' >config/database.yml
  printf 'gem "%s"\n' sqlite3 webrick >Gemfile.local
  bundle install --local --quiet
}

seed() {
  rm -rf "$SITE/instances/default"
  ln -s "$DATA" "$SITE/instances/default"
  mkdir config log tmp files
  cp "$SITE/config/database.yml" config/
  (cd "$SITE"; ruby bin/rails runner "$SOURCE/sample_data.rb")
  # Redmine keeps its settings in memory until one has a later date, so a reset would otherwise go unseen.
  sql "update settings set updated_on = '2999-01-01 00:00:00'"

  trap stop EXIT
  start
  visit /login -o /dev/null --data-urlencode "authenticity_token=$(visit /login | hidden_field authenticity_token)" \
    -d username=maya --data-urlencode "password=$PASSWORD"
  save_visitor
  save_database
}

start() { launch env -C "$SITE" bundle exec rackup --server webrick --env production --host 127.0.0.1 --port "$PORT"; }

reset() { restore_database; }

# A parent's priority, dates and progress follow from its subtasks, so they are left out.
dump() {
  sql "select 'issue', i.id, project_id, t.name, subject, s.name, login, parent_id from issues i
      join trackers t on t.id = tracker_id join issue_statuses s on s.id = status_id left join users u on u.id = assigned_to_id;
    select 'plan', i.id, e.name, due_date, done_ratio, estimated_hours from issues i join enumerations e on e.id = priority_id
      where rgt = lft + 1;
    select 'filed', id, category_id, fixed_version_id, is_private from issues;
    select 'text', id, description from issues where description != '';
    select 'note', id, journalized_id, notes from journals where notes != '';
    select 'watcher', watchable_id || '-' || login from watchers join users u on u.id = user_id where watchable_type = 'Issue';
    select 'relation', min(issue_from_id, issue_to_id) || '-' || max(issue_from_id, issue_to_id), relation_type from issue_relations;
    select 'time', t.id, issue_id, user_id, hours, name, comments from time_entries t join enumerations e on e.id = activity_id;
    select 'project', id, name, description, is_public, status, parent_id from projects;
    select 'module', project_id || '-' || name from enabled_modules;
    select 'version', id, project_id, name, effective_date, status from versions;
    select 'category', id, project_id, name from issue_categories;
    select 'member', project_id || '-' || login || '-' || r.name from members m join users u on u.id = user_id
      join member_roles on member_id = m.id join roles r on r.id = role_id;
    select 'user', u.id, login, firstname, lastname, address, admin, status from users u join email_addresses on user_id = u.id;
    select 'zone', user_id, time_zone from user_preferences where time_zone != '';
    select 'news', id, title, description from news;
    select 'query', id, name from queries;
    select 'setting', name, value from settings where name in ('app_title', 'welcome_text', 'login_required',
      'self_registration', 'gravatar_enabled', 'rest_api_enabled', 'cross_project_issue_relations', 'display_subprojects_issues')"
}
