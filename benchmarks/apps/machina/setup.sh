# django-machina (Bootstrap 4, icon buttons, a Markdown editor), for a made-up gardening club's forum.
PORT=8175
PACKAGES=(django-machina==1.3.1 django==4.2.30 django-haystack==3.4.0 django-mptt==0.25.0 whoosh==2.7.4)

install() {
  pip_install "${PACKAGES[@]}"
  # The editor would fetch Font Awesome, which the pages already have.
  sed -i 's/spellChecker:/autoDownloadFontAwesome:!1,&/' lib/*/site-packages/machina/static/machina/build/js/machina.editor.min.js
}

manage() { "$PROGRAM/bin/python" -m django "$@" --settings settings --pythonpath "$DATA"; }

seed() {
  cp "$SOURCE"/*.py .
  manage migrate -v0
  manage shell -c 'import sample_data' | save_cookies
  manage update_index -v0
  save_database
}

start() { launch "$PROGRAM/bin/python" -m django runserver --noreload "127.0.0.1:$PORT" --settings settings --pythonpath "$DATA"; }

reset() { restore_database; }

# Reading marks topics as read, so those marks are left out.
dump() {
  sql "select 'forum', id, name, parent_id, description from forum_forum;
    select 'topic', id, subject, forum_id, type, status, approved from forum_conversation_topic;
    select 'post', id, topic_id, subject, approved, trim(content) from forum_conversation_post;
    select 'subscription', user_id || '-' || topic_id from forum_conversation_topic_subscribers;
    select 'poll', id, topic_id, question from forum_polls_topicpoll;
    select 'vote', v.id, voter_id, text from forum_polls_topicpollvote v join forum_polls_topicpolloption o on o.id = poll_option_id;
    select 'profile', user_id, trim(signature) from forum_member_forumprofile;
    select 'user', id, username, email, is_active from auth_user"
}
