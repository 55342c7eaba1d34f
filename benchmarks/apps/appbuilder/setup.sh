# Flask-AppBuilder (drop-down menus, icon buttons, a search panel that adds filters), for a made-up tea wholesaler.
PORT=8115
PACKAGES=(flask-appbuilder==5.3.1 'sqlalchemy>=2.1,<2.2')

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  cp "$SOURCE"/*.py .
  "$PROGRAM/bin/python" sample_data.py
  trap stop EXIT
  start
  visit /login/ -o /dev/null --data-urlencode "csrf_token=$(visit /login/ | hidden_field csrf_token)" \
    -d username=maya --data-urlencode "password=$PASSWORD"
  save_visitor
  save_database
}

start() { launch "$PROGRAM/bin/flask" --app wholesale run --host 127.0.0.1 --port "$PORT"; }

reset() { restore_database; }

dump() {
  sql "select 'supplier', id, name, country, lead_days from supplier;
    select 'product', id, name, kind, supplier_id, price, stock, discontinued from product;
    select 'customer', id, name, contact, email, city, on_hold, notes from customer;
    select 'order', id, reference, customer_id, product_id, quantity, due, status from sales_order;
    select 'user', id, username, first_name, last_name, email, active from ab_user;
    select 'role', id, name from ab_role;
    select 'user-role', username || '-' || name from ab_user_role join ab_user u on u.id = user_id join ab_role r on r.id = role_id;
    select 'rights', role_id, count(*), sum(permission_view_id) from ab_permission_view_role group by role_id;
    select 'group', id, name from ab_group;
    select 'user-group', user_id || '-' || group_id from ab_user_group;
    select 'group-role', group_id || '-' || role_id from ab_group_role"
}
