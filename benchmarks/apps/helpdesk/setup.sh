# django-helpdesk (Bootstrap 5, DataTables, filters in a side panel), for a made-up office's support desk.
PORT=8161
PACKAGES=(django-helpdesk==2.6.1 django==5.2.20 djangorestframework==3.18.3)

install() {
  pip_install "${PACKAGES[@]}"
  # Only the charts and the ordering of checklists use these, and no goal needs them.
  sed -i '/<script src="https:.*<\/script>/d' lib/*/site-packages/helpdesk/templates/helpdesk/{report_output,checklist_*}.html
}

manage() { "$PROGRAM/bin/python" -m django "$@" --settings settings --pythonpath "$DATA"; }

seed() {
  cp "$SOURCE"/*.py .
  manage migrate -v0
  manage shell -v0 -c 'import sample_data' | save_cookies
  save_database
}

start() { launch "$PROGRAM/bin/python" -m django runserver --noreload "127.0.0.1:$PORT" --settings settings --pythonpath "$DATA"; }

reset() { restore_database; }

# Each change to a ticket adds a follow-up, so only those with a comment are listed, and a new ticket's first one is not.
dump() {
  sql "select 'ticket', t.id, t.title, slug, status, priority, username, on_hold, submitter_email, date(due_date), description
      from helpdesk_ticket t join helpdesk_queue q on q.id = queue_id left join auth_user u on u.id = assigned_to_id;
    select 'comment', id, ticket_id, public, comment from helpdesk_followup where comment != '' and title not like 'Ticket Opened%';
    select 'cc', id, ticket_id, user_id, email from helpdesk_ticketcc;
    select 'dependency', id, ticket_id, depends_on_id from helpdesk_ticketdependency;
    select 'query', id, title, shared from helpdesk_savedsearch;
    select 'queue', id, title, slug from helpdesk_queue;
    select 'checklist', id, ticket_id, name from helpdesk_checklist;
    select 'ignored', id, name, email_address from helpdesk_ignoreemail;
    select 'user', id, username, email, is_active from auth_user;
    select 'settings', user_id, login_view_ticketlist, email_on_ticket_change, email_on_ticket_assign, tickets_per_page,
      use_email_as_submitter from helpdesk_usersettings"
}
