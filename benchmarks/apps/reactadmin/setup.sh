# react-admin (MUI), over a made-up garden shop's products, customers and orders.
PORT=8119
PACKAGES=(react-admin@5.15.7 ra-data-json-server@5.15.3 @mui/material@7.3.4 @mui/icons-material@7.3.4
  react@19.2.0 react-dom@19.2.0 react-router@7.9.4 react-router-dom@7.9.4 esbuild@0.28.2)

install() { npm install --silent --no-audit --no-fund --prefix "$PROGRAM" "${PACKAGES[@]}"; }

seed() {
  NODE_PATH=$PROGRAM/node_modules "$PROGRAM/node_modules/.bin/esbuild" --bundle --minify --jsx=automatic \
    --loader=jsx --log-level=error <"$SOURCE/shop.jsx" >shop.js
  sql <"$SOURCE/sample_data.sql"
  echo "user maya" | save_cookies
  save_database
}

start() { launch python3 "$SOURCE/server.py"; }

reset() { restore_database; }

dump() { for table in categories products customers orders; do sql "select '$table', * from $table"; done; }
