insert into admin (username, password, superadmin) values
  ('maya@example.com', 'HASH', 1), ('omar@example.com', 'HASH', 0), ('priya@example.com', 'HASH', 0);
insert into domain_admins (username, domain) values
  ('maya@example.com', 'ALL'), ('omar@example.com', 'bakery.example'), ('priya@example.com', 'florist.example');

insert into domain (domain, description, aliases, mailboxes, maxquota, transport) values
  ('bakery.example', 'Corner bakery', 30, 25, 1000, 'virtual'),
  ('bread.example', 'Second name of the bakery', 10, 10, 1000, 'virtual'),
  ('florist.example', 'Flower shop', 15, 12, 1000, 'virtual'),
  ('flowers.example', 'Spare name', 10, 10, 1000, 'virtual'),
  ('garage.example', 'Car repairs', 20, 8, 1000, 'virtual');
insert into alias_domain (alias_domain, target_domain) values ('bread.example', 'bakery.example');

with person (login, site, name, megabytes, active) as (values
  ('alice', 'bakery', 'Alice Warren', 200, 1), ('ben', 'bakery', 'Ben Okafor', 200, 1),
  ('carla', 'bakery', 'Carla Mendes', 300, 1), ('dmitri', 'bakery', 'Dmitri Volkov', 200, 0),
  ('elena', 'bakery', 'Elena Rossi', 250, 1), ('farid', 'bakery', 'Farid Nasser', 200, 1),
  ('grace', 'bakery', 'Grace Lindqvist', 350, 1), ('hugo', 'bakery', 'Hugo Marsh', 200, 1),
  ('intern', 'bakery', 'Summer Intern', 50, 1), ('jonas', 'bakery', 'Jonas Beck', 200, 1),
  ('tessa', 'bakery', 'Tessa Cole', 200, 1), ('victor', 'bakery', 'Victor Hale', 200, 1),
  ('wendy', 'bakery', 'Wendy Ashford', 450, 1), ('lena', 'florist', 'Lena Fischer', 100, 1),
  ('marco', 'florist', 'Marco Bianchi', 100, 1), ('rosa', 'garage', 'Rosa Delgado', 150, 1))
insert into mailbox (username, password, name, maildir, quota, local_part, domain, active)
  select login || '@' || site || '.example', 'HASH', name, site || '.example/' || login || '/', megabytes * 1024000, login, site || '.example', active from person;

insert into alias (address, goto, domain, active) select username, username, domain, active from mailbox;
insert into alias (address, goto, domain) values
  ('orders@bakery.example', 'carla@bakery.example', 'bakery.example'),
  ('jobs@bakery.example', 'elena@bakery.example', 'bakery.example'),
  ('promo@bakery.example', 'hugo@bakery.example', 'bakery.example'),
  ('weddings@florist.example', 'lena@florist.example', 'florist.example'),
  ('bookings@garage.example', 'rosa@garage.example', 'garage.example');

insert into log (timestamp, username, domain, action, data)
  select '2025-03-04 09:30:00', 'maya@example.com', domain, 'create_alias', address from alias where address != goto;
