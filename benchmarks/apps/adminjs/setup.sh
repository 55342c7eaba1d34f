# AdminJS (React, a filter drawer, row menus, react-select), over a made-up bicycle hire firm.
PORT=8173
PACKAGES=(adminjs@7.8.17 @adminjs/express@6.1.1 @adminjs/sequelize@4.1.1 sequelize@6.37.8 sqlite3@5.1.7
  express@4.21.2 express-formidable@1.2.0 express-session@1.18.1 tslib@2.8.1)

install() {
  need g++ make libsqlite3-dev
  npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$PROGRAM" "${PACKAGES[@]}"
  # The driver's own script would fetch a binary from another site, so it is built against Debian's SQLite.
  (cd node_modules/sqlite3; ../.bin/node-gyp rebuild --silent --sqlite=/usr --nodedir="$(dirname "$(readlink -f "$(command -v node)")")/..")
  # Its pages would fetch a font, and its dashboard links to other sites.
  sed -i '/<link.*fonts\.g/d' node_modules/adminjs/lib/frontend/{layout,login}-template.js
  sed -i 's|href:"https://[^"]*"|href:"/admin"|g' node_modules/adminjs/lib/frontend/assets/scripts/app-bundle.production.js
}

seed() {
  cp "$SOURCE/server.mjs" .
  ln -s "$PROGRAM/node_modules" .
  sql <"$SOURCE/sample_data.sql"
  save_database
}

# Sessions are kept in memory, so each start signs in anew.
start() {
  NODE_ENV=production launch node server.mjs
  visit /admin/login -o /dev/null -d email=maya --data-urlencode "password=$PASSWORD"
  save_visitor
}

reset() { restore_database; }

dump() { for table in stations bikes customers rentals; do sql "select '$table', * from $table"; done; }
