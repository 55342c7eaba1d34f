insert into users (user_id, username, mail_host, language) values (1, 'maya', '127.0.0.1', 'en_US');
insert into identities (user_id, standard, name, email) values (1, 1, 'Maya', 'maya@example.com');

with people (first, last) as (values
  ('Ada', 'Sample'), ('Ben', 'Example'), ('Carla', 'Demo'), ('Dev', 'Specimen'), ('Elin', 'Mock'), ('Farid', 'Tester')),
cards as (select *, first || ' ' || last as name, lower(first) || '@example.com' as email from people)
insert into contacts (user_id, name, firstname, surname, email, words, vcard)
  select 1, name, first, last, email, lower(' ' || name || ' ' || email),
    replace(format('BEGIN:VCARD/VERSION:3.0/N:%s;%s;;;/FN:%s/EMAIL;TYPE=INTERNET,HOME:%s/END:VCARD', last, first, name, email), '/', char(13, 10))
  from cards;

insert into contactgroups (user_id, name) values (1, 'Book club');
insert into contactgroupmembers (contactgroup_id, contact_id) values (1, 1), (1, 3);
insert into responses (user_id, name, data) values (1, 'Thanks', 'Thank you for your message.');
