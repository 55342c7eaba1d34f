# Oscar's shop dashboard (Bootstrap 4 menus, tabbed forms, Select2, TinyMCE), for a made-up kitchen shop.
PORT=8121
PACKAGES=(django-oscar==4.2.1 django==5.2.7 django-treebeard==7.0.3 sorl-thumbnail==12.11.0)

install() {
  pip_install "${PACKAGES[@]}"
  # Without this line the pages fall back on Oscar's own copy of jQuery, and call no other site.
  sed -i '/<script src="https:/d' lib/*/site-packages/oscar/templates/oscar/base.html
}

manage() { "$PROGRAM/bin/python" -m django "$@" --settings settings --pythonpath "$DATA"; }

seed() {
  cp "$SOURCE"/*.py .
  mkdir media
  cp "$PROGRAM"/lib/*/site-packages/oscar/static/oscar/img/image_not_found.jpg media/
  manage migrate -v0
  manage shell -v0 -c 'import sample_data' | save_cookies
  save_database
}

start() { launch "$PROGRAM/bin/python" -m django runserver --noreload "127.0.0.1:$PORT" --settings settings --pythonpath "$DATA"; }

reset() { restore_database; }

# Oscar writes a system note for each change of status, so only people's notes are listed.
dump() {
  sql "select 'product', id, title, upc, is_public, is_discountable, description from catalogue_product;
    select 'stock', product_id, partner_id, partner_sku, price, num_in_stock from partner_stockrecord;
    select 'product-category', product_id || '-' || category_id from catalogue_productcategory;
    select 'category', id, name, is_public from catalogue_category;
    select 'type', id, name, requires_shipping, track_stock from catalogue_productclass;
    select 'partner', id, name from partner_partner;
    select 'partner-user', partner_id || '-' || user_id from partner_partner_users;
    select 'order', number, status from order_order;
    select 'line', id, status from order_line;
    select 'note', n.id, number, message from order_ordernote n join order_order o on o.id = order_id where note_type != 'System';
    select 'address', id, first_name, last_name, line1, line4, postcode from order_shippingaddress;
    select 'user', id, email, is_active, is_staff from auth_user;
    select 'voucher', id, name, code, usage, date(start_datetime), date(end_datetime) from voucher_voucher;
    select 'offer', id, name, status from offer_conditionaloffer;
    select 'range', id, name, includes_all_products from offer_range;
    select 'review', id, title, score, status from reviews_productreview"
}
