create table suppliers (id integer primary key, name text not null, country text, phone text);
insert into suppliers (name, country, phone) values
  ('Misty Hills', 'India', '555 0141'), ('Green Terrace', 'Japan', '555 0172'),
  ('Red Bush Farm', 'South Africa', '555 0113'), ('Cloud Peak', 'China', '555 0194'), ('Lakeside Leaf', 'Kenya', '555 0165');

create table products (id integer primary key, name text not null, kind text, price real, stock integer,
  supplier integer references suppliers (id));
with teas (number, name, kind, supplier) as (values
  (0, 'Assam', 'black', 1), (1, 'Darjeeling', 'black', 1), (2, 'Sencha', 'green', 2), (3, 'Matcha', 'green', 2),
  (4, 'Rooibos', 'herbal', 3), (5, 'Oolong', 'oolong', 4), (6, 'Jasmine', 'green', 4), (7, 'Keemun', 'black', 4),
  (8, 'Chamomile', 'herbal', 3), (9, 'Peppermint', 'herbal', 3), (10, 'Earl Grey', 'black', 1), (11, 'Genmaicha', 'green', 2),
  (12, 'Silver Needle', 'white', 4), (13, 'Lapsang', 'black', 4), (14, 'Hojicha', 'green', 2), (15, 'Chai', 'black', 1),
  (16, 'Honeybush', 'herbal', 3), (17, 'Gunpowder', 'green', 4), (18, 'Nilgiri', 'black', 1), (19, 'Yunnan', 'black', 4)),
packs (number, name) as (values (0, 'tin'), (1, 'pouch'), (2, 'sampler'))
insert into products
  select teas.number * 3 + packs.number + 1, teas.name || ' ' || packs.name, kind,
    12.25 - packs.number * 4 + teas.number * 7 % 20 * 0.5, (teas.number * 3 + packs.number) * 17 % 61, supplier
  from teas, packs;

create table deliveries (id integer primary key, code text not null, supplier integer references suppliers (id),
  due text, status text, note text);
insert into deliveries
  select value, 'D-' || (500 + value), value % 5 + 1, date('2025-04-01', (value * 4) || ' days'),
    '["ordered", "shipped", "arrived"]' ->> (value % 3), iif(value = 6, 'Ring the back door bell', '')
  from generate_series(1, 9);

create table old_prices (id integer primary key, product text, price real);
insert into old_prices (product, price) values ('Assam tin', 11.5), ('Sencha tin', 17.75);
