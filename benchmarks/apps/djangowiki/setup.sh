# django-wiki (Bootstrap 4, article tabs, a tree of articles), for a made-up bakery's staff wiki.
PORT=8181
PACKAGES=(wiki==0.13.0 django==5.2.20 django-nyt==1.6.0 django-mptt==0.16.0 markdown==3.9)

install() { pip_install "${PACKAGES[@]}"; }

manage() { "$PROGRAM/bin/python" -m django "$@" --settings settings --pythonpath "$DATA"; }

seed() {
  cp "$SOURCE"/*.py .
  manage migrate -v0
  manage shell -v0 -c 'import sample_data' | save_cookies
  save_database
  save_folder media
}

start() { launch "$PROGRAM/bin/python" -m django runserver --noreload "127.0.0.1:$PORT" --settings settings --pythonpath "$DATA"; }

reset() { restore_database; restore_folder media; }

# An article's text is listed on one line. The redirect that a move leaves behind is left out.
dump() {
  sql "select 'article', a.id, p.slug, u.slug, title, locked, deleted,
        trim(replace(replace(content, char(13), ''), char(10), ' '))
      from wiki_article a join wiki_articlerevision r on r.id = current_revision_id
      join wiki_urlpath u on u.article_id = a.id left join wiki_urlpath p on p.id = u.parent_id where u.moved_to_id is null;
    select 'access', a.id, username, g.name, group_read, group_write, other_read, other_write
      from wiki_article a left join auth_user u on u.id = owner_id left join auth_group g on g.id = group_id
      where a.id in (select article_id from wiki_urlpath where moved_to_id is null);
    select 'summary', id, article_id, user_message from wiki_articlerevision where user_message != '' and revision_number > 1;
    select 'attachment', reusableplugin_ptr_id, original_filename, deleted
      from wiki_attachments_attachment join wiki_attachments_attachmentrevision r on r.id = current_revision_id;
    select 'subscription', s.id, object_id, send_emails from nyt_subscription s;
    select 'interval', id, user_id, interval from nyt_settings where user_id = 1;
    select 'user', id, username, email, is_active from auth_user"
}
