# JupyterLab (a menu bar, a file list with double clicks and context menus, tabbed editors), for a made-up river survey.
PORT=8110
PACKAGES=(jupyterlab==4.4.10 'jupyter-server>=2.21,<2.22')

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  mkdir -p lab/{settings,workspaces} config/labconfig
  cp -r "$SOURCE/files" lab/
  # Git keeps neither empty folders nor dates.
  mkdir lab/files/scratch
  find lab/files -exec touch -d '2025-05-12 09:00' {} +
  # This plugin asks about news and checks for updates.
  echo '{"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": true,
    "@jupyterlab/extensionmanager-extension": true}}' >config/labconfig/page_config.json
  save_folder lab
}

start() {
  # The server can run code, so it keeps its token. Nothing is read from the user's own Jupyter folders.
  launch env HOME="$DATA" JUPYTER_CONFIG_DIR="$DATA/config" JUPYTER_DATA_DIR="$DATA/share" \
    JUPYTER_RUNTIME_DIR="$DATA/runtime" IPYTHONDIR="$DATA/ipython" JUPYTER_TOKEN="$PASSWORD" \
    "$PROGRAM/bin/jupyter-lab" --no-browser --allow-root --ip=127.0.0.1 --port="$PORT" --ServerApp.port_retries=0 \
    --ServerApp.root_dir="$DATA/lab/files" --ServerApp.terminals_enabled=False \
    --FileContentsManager.delete_to_trash=False --FileContentsManager.always_delete_dir=True \
    --LabApp.user_settings_dir="$DATA/lab/settings" --LabApp.workspaces_dir="$DATA/lab/workspaces" \
    --LabApp.news_url=None --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate \
    --LabApp.extension_manager=readonly
  # The cookie lasts a month, so each start signs in anew. The page must read _xsrf, so it gets its own.
  rm -f "$DATA/cookies"
  visit "/lab?token=$PASSWORD" -o /dev/null
  awk '$6 ~ /^username-/ { print $6, $7 }' "$DATA/cookies" | save_cookies
}

api() { curl -fsS -H "Authorization: token $PASSWORD" "$URL/api/$1" "${@:2}"; }

reset() {
  # A notebook's kernel outlives its page.
  if [ -f "$FOLDER/server.pid" ]; then
    for session in $(api sessions | jq -r '.[].id'); do api "sessions/$session" -X DELETE; done
  fi
  restore_folder lab
}

dump() { "$PROGRAM/bin/python" "$SOURCE/dump.py"; }
