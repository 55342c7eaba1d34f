create table categories (id integer primary key autoincrement, name text);
create table products (id integer primary key autoincrement, name text, category_id integer, price numeric, stock integer, on_sale boolean default 0);
create table customers (id integer primary key autoincrement, name text, email text, city text, newsletter boolean default 0);
create table orders (id integer primary key autoincrement, reference text, customer_id integer, date text, status text, notes text);

insert into categories (name) values ('Tools'), ('Seeds'), ('Pots'), ('Furniture');

insert into products (name, category_id, price, stock, on_sale)
select value, key % 4 + 1, 4.5 + key * 7 % 25, 3 + key * 11 % 40, key % 5 = 2 from json_each('[
  "Hand Trowel", "Basil Seeds", "Clay Pot", "Folding Chair", "Leaf Rake", "Tomato Seeds", "Window Box", "Picnic Table",
  "Pruning Shears", "Cherry Tomato Seeds", "Hanging Basket", "Garden Bench", "Watering Can", "Poppy Seeds", "Glazed Pot",
  "Hammock", "Border Spade", "Radish Seeds", "Herb Planter", "Parasol", "Hose Reel", "Sunflower Seeds", "Zinc Bucket", "Footstool"]');

insert into customers (name, email, city, newsletter)
select value, lower(replace(value, ' ', '.')) || '@example.com', json_array('Leeds', 'York', 'Bath', 'Hull') ->> (key % 4), key % 3 = 0
from json_each('["Alma Sample", "Boris Example", "Cleo Demo", "Dario Mock", "Edith Draft", "Felix Trial", "Gita Proof",
  "Hans Sketch", "Iris Token", "Jonas Pilot", "Katya Replica", "Leo Figment"]');

insert into orders (reference, customer_id, date, status, notes)
select 'G-' || (500 + id), (id - 1) % 12 + 1, date('2025-04-01', (id * 3) || ' days'),
  json_array('delivered', 'ordered', 'shipped') ->> (id % 3), iif(id = 6, 'Ring the bell twice', null)
from products where id <= 14;
