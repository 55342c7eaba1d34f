# changedetection.io (Pure CSS, icon toggles in rows, tabbed forms), with paused watches on made-up pages.
# It has a password but no user names.
PORT=8182
PACKAGES=(changedetection.io==0.50.43 flask==3.1.3 werkzeug==3.1.9 wtforms==3.3.2)

install() { pip_install "${PACKAGES[@]}"; }

seed() { cp "$SOURCE"/*.py .; }

start() {
  rm -rf store cookies
  mkdir store
  launch env DISABLE_VERSION_CHECK=yes FETCH_WORKERS=1 "$PROGRAM/bin/python" serve.py
  visit /login -o /dev/null -d "csrf_token=$(visit /login | hidden_field csrf_token)" -d "password=$PASSWORD"
  save_visitor
}

# The records live in the server's memory, so serve.py resets and lists them.
reset() { visit /sample/reset; }
dump() { visit /sample/dump; }
