create table stations (id integer primary key, name text, street text, docks integer, open boolean);
create table bikes (id integer primary key, name text, type text, dailyRate integer, available boolean, stationId integer references stations);
create table customers (id integer primary key, name text, email text, phone text, city text, plan text, newsletter boolean);
create table rentals (id integer primary key, title text, status text, days integer, notes text,
  customerId integer references customers, bikeId integer references bikes);

insert into stations (name, street, docks, open) values
  ('Harbour Gate', '2 Quay Road', 24, 1), ('Old Market', '15 Corn Street', 18, 1),
  ('University', '90 College Lane', 36, 1), ('North Park', '7 Elm Avenue', 12, 0);

insert into bikes (name, type, dailyRate, available, stationId) values
  ('Bluebell', 'City', 14, 1, 1), ('Packhorse', 'Cargo', 29, 1, 2), ('Firefly', 'Electric', 34, 0, 3),
  ('Ibex', 'Mountain', 22, 1, 4), ('Sparrow', 'City', 12, 1, 2), ('Comet', 'Electric', 38, 1, 1),
  ('Mule', 'Cargo', 27, 0, 3), ('Marmot', 'Mountain', 21, 1, 4), ('Rusty', 'City', 9, 0, 2);

insert into customers (name, email, phone, city, plan, newsletter) values
  ('Nora Quist', 'nora@example.com', '555-0111', 'Ashby', 'Annual', 1),
  ('Felix Amado', 'felix@example.com', '555-0112', 'Brookfield', 'Casual', 0),
  ('Greta Holm', 'greta@example.com', '555-0113', 'Ashby', 'Monthly', 1),
  ('Ravi Menon', 'ravi@example.com', '555-0114', 'Colton', 'Casual', 0),
  ('Lucia Ferro', 'lucia@example.com', '555-0115', 'Dunmore', 'Annual', 1),
  ('Owen Tate', 'owen@example.com', '555-0116', 'Brookfield', 'Monthly', 0),
  ('Hana Sato', 'hana@example.com', '555-0117', 'Colton', 'Casual', 1),
  ('Jonas Holm', 'jonas@example.com', '555-0118', 'Ashby', 'Monthly', 0),
  ('Amara Obi', 'amara@example.com', '555-0119', 'Dunmore', 'Annual', 0),
  ('Pavel Novak', 'pavel@example.com', '555-0120', 'Colton', 'Casual', 1),
  ('Edith Crane', 'edith@example.com', '555-0121', 'Brookfield', 'Monthly', 1),
  ('Samir Haddad', 'samir@example.com', '555-0122', 'Ashby', 'Casual', 0),
  ('Tilda Moss', 'tilda@example.com', '555-0123', 'Eastwick', 'Annual', 1),
  ('Bruno Keller', 'bruno@example.com', '555-0124', 'Dunmore', 'Casual', 0);

insert into rentals (title, status, days, notes, customerId, bikeId) values
  ('Coast weekend', 'Returned', 2, 'Came back clean', 1, 1), ('Moving day', 'Booked', 1, 'Needs straps', 2, 2),
  ('Conference week', 'Active', 5, 'Spare battery lent', 3, 3), ('Forest trail', 'Booked', 3, 'Large helmet', 4, 4),
  ('Market run', 'Active', 1, 'Rain cover fitted', 5, 7), ('Lake tour', 'Booked', 4, 'Early pick-up', 13, 6),
  ('Test booking', 'Cancelled', 1, 'Made by mistake', 6, 5), ('Duplicate booking', 'Cancelled', 3, 'Entered twice', 4, 4);
