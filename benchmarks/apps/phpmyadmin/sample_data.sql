create database club;
use club;

create table members (id int primary key auto_increment, name varchar(60) not null, email varchar(80), city varchar(40),
  plan enum('junior', 'adult', 'senior') not null default 'adult', joined date);
insert into members (name, email, city, plan, joined) values
  ('Aisha Noor', 'aisha@example.com', 'Hull', 'adult', '2025-12-27'),
  ('Bram Visser', 'bram@example.com', 'Ripon', 'junior', '2025-04-21'),
  ('Carla Mendes', 'carla@example.com', 'York', 'junior', '2019-06-16'),
  ('Dev Patel', 'dev@example.com', 'Ripon', 'adult', '2023-02-19'),
  ('Elin Berg', 'elin@example.com', 'Leeds', 'adult', '2024-04-14'),
  ('Farid Karimi', 'farid@example.com', 'York', 'adult', '2025-07-06'),
  ('Gwen Price', 'gwen@example.com', 'York', 'junior', '2023-10-15'),
  ('Hugo Lambert', 'hugo@example.com', 'York', 'adult', '2019-01-07'),
  ('Imke Smit', 'imke@example.com', 'York', 'adult', '2025-03-10'),
  ('Jonas Weber', 'jonas@example.com', 'York', 'adult', '2023-11-21'),
  ('Keira Doyle', 'keira@example.com', 'York', 'adult', '2024-04-13'),
  ('Luca Ricci', 'luca@example.com', 'Leeds', 'adult', '2021-07-06'),
  ('Mina Sato', 'mina@example.com', 'Hull', 'adult', '2019-06-10'),
  ('Noel Baptiste', 'noel@example.com', 'Selby', 'junior', '2024-12-11'),
  ('Odile Roux', 'odile@example.com', 'Hull', 'junior', '2021-05-16'),
  ('Pavel Novak', 'pavel@example.com', 'York', 'adult', '2022-08-23'),
  ('Quinn Harper', 'quinn@example.com', 'Leeds', 'adult', '2021-01-24'),
  ('Rosa Ortega', 'rosa@example.com', 'Ripon', 'adult', '2019-09-26'),
  ('Sven Lund', 'sven@example.com', 'Hull', 'senior', '2022-10-27'),
  ('Talia Cohen', 'talia@example.com', 'Ripon', 'junior', '2019-12-06'),
  ('Umar Sheikh', 'umar@example.com', 'Leeds', 'adult', '2025-04-27'),
  ('Vera Popova', 'vera@example.com', 'Hull', 'senior', '2023-06-17'),
  ('Wim Jansen', 'wim@example.com', 'Ripon', 'adult', '2019-10-24'),
  ('Xenia Pappas', 'xenia@example.com', 'Hull', 'adult', '2019-07-03'),
  ('Yusuf Demir', 'yusuf@example.com', 'Hull', 'adult', '2023-10-12'),
  ('Zoe Clarke', 'zoe@example.com', 'Hull', 'adult', '2021-12-18'),
  ('Anton Meyer', 'anton@example.com', 'Hull', 'junior', '2024-06-10'),
  ('Bea Costa', 'bea@example.com', 'Leeds', 'adult', '2024-03-24'),
  ('Ciaran Walsh', 'ciaran@example.com', 'Ripon', 'adult', '2020-12-02'),
  ('Dora Kiss', 'dora@example.com', 'Selby', 'junior', '2023-07-02'),
  ('Emeka Obi', 'emeka@example.com', 'Selby', 'adult', '2021-05-15'),
  ('Freya Holm', 'freya@example.com', 'York', 'senior', '2019-11-02');

create table coaches (id int primary key auto_increment, name varchar(60) not null, sport varchar(30), phone varchar(20));
insert into coaches (name, sport, phone) values
  ('Ingrid Falk', 'tennis', '555 0141'),
  ('Marco Bellini', 'squash', '555 0142'),
  ('Nadia Rahman', 'badminton', '555 0143'),
  ('Owen Tudor', 'padel', '555 0144');

create table equipment (id int primary key auto_increment, item varchar(60) not null, quantity int, price decimal(7, 2));
insert into equipment (item, quantity, price) values
  ('Tennis racket', 18, 64.50),
  ('Ball machine', 2, 890.00),
  ('Shuttle tube', 47, 12.25),
  ('Squash goggles', 9, 17.00),
  ('Padel bat', 14, 72.00),
  ('Spare net', 3, 135.00);

create table bookings (id int primary key auto_increment, code varchar(10) not null, court varchar(20), day date, status varchar(20));
insert into bookings (code, court, day, status) values
  ('B-101', 'North', '2025-05-05', 'confirmed'),
  ('B-102', 'South', '2025-05-05', 'pending'),
  ('B-103', 'Hall', '2025-05-06', 'confirmed'),
  ('B-104', 'North', '2025-05-07', 'cancelled'),
  ('B-105', 'Hall', '2025-05-08', 'pending'),
  ('B-106', 'South', '2025-05-09', 'confirmed');

create table waitlist (id int primary key auto_increment, name varchar(60) not null);
insert into waitlist (name) values ('Greg Ashby'), ('Lena Fuchs');

create database cafe;
use cafe;

create table menu (id int primary key auto_increment, dish varchar(60) not null, price decimal(5, 2));
insert into menu (dish, price) values ('Tomato soup', 4.50), ('Cheese toastie', 5.25), ('Flapjack', 2.10), ('Fruit salad', 3.80);

create table old_menu (id int primary key auto_increment, dish varchar(60) not null);
insert into old_menu (dish) values ('Pea soup'), ('Rock cake');
