# Wagtail's admin (a sliding side bar, menus behind "…" buttons, choosers in dialogs), for a made-up botanic garden.
PORT=8116
PACKAGES=(wagtail==7.0.10 'django>=5.2,<5.3')

install() { pip_install "${PACKAGES[@]}"; }

manage() { "$PROGRAM/bin/python" -m django "$@" --settings settings --pythonpath "$DATA"; }

seed() {
  mkdir -p garden/migrations templates
  touch garden/__init__.py garden/migrations/__init__.py
  cp "$SOURCE"/{settings,urls,sample_data}.py .
  cp "$SOURCE/models.py" garden/
  echo '<!doctype html><title>{{ page.title }}</title><h1>{{ page.title }}</h1><p>{{ page.summary }}</p>' >templates/page.html
  manage makemigrations -v0 garden
  manage migrate -v0
  manage shell -v0 -c 'import sample_data' | save_cookies
  save_database
}

start() { launch "$PROGRAM/bin/python" -m django runserver --noreload "127.0.0.1:$PORT" --settings settings --pythonpath "$DATA"; }

reset() { restore_database; }

# A page's fields come from its latest revision, so drafts count. "pending" marks a live page with a newer draft.
# Pages are not keyed by their place in the tree, since a move renumbers the neighbours.
dump() {
  sql "select 'page', p.id, up.id, p.draft_title, content ->> 'summary', content ->> 'show_in_menus',
      case when not p.live then 'draft' when p.has_unpublished_changes then 'pending' else 'live' end
      from wagtailcore_page p join wagtailcore_page up on up.path = substr(p.path, 1, length(p.path) - 4)
      left join wagtailcore_revision r on r.id = p.latest_revision_id;
    select 'promote', p.id, content ->> 'slug', content ->> 'seo_title', content ->> 'search_description'
      from wagtailcore_page p join wagtailcore_revision r on r.id = latest_revision_id;
    select 'body', p.id, content ->> 'body' from wagtailcore_page p join wagtailcore_revision r on r.id = latest_revision_id
      where content ->> 'body' != '';
    select 'event', p.id, content ->> 'date', content ->> 'places', content ->> 'guide'
      from wagtailcore_page p join garden_eventpage on page_ptr_id = p.id join wagtailcore_revision r on r.id = latest_revision_id;
    select 'lock', id from wagtailcore_page where locked;
    select 'private', page_id, restriction_type from wagtailcore_pageviewrestriction;
    select 'review', object_id, status from wagtailcore_workflowstate;
    select 'guide', id, name, email, volunteer from garden_guide;
    select 'plant', id, name, area, price, in_stock from garden_plant;
    select 'redirect', id, old_path, redirect_page_id, redirect_link, is_permanent from wagtailredirects_redirect;
    select 'user', id, username, first_name, last_name, email, is_superuser, is_active from auth_user;
    select 'member', username || '-' || name from auth_user_groups join auth_user u on u.id = user_id join auth_group g on g.id = group_id;
    select 'group', id, name from auth_group;
    select 'profile', user_id, theme, density, submitted_notifications, approved_notifications, rejected_notifications
      from wagtailusers_userprofile where user_id = 1;
    select 'collection', id, name from wagtailcore_collection;
    select 'site', id, hostname, site_name, root_page_id from wagtailcore_site;
    select 'contact', id, phone, opening_hours from garden_contactdetails"
}
