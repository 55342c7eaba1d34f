-- The part of Calibre's metadata.db that Calibre-Web uses, filled with made-up books, newest first.
create temp table sample (title, author, tag, series, number, publisher, stars, year, blurb);
insert into sample values
  ('Salt and Lanterns', 'Nora Quill', 'Fantasy', 'Tidewater', 1, 'Heron Press', 5, 2011, 'A ferry girl inherits a drowned city.'),
  ('Murder at Pell Station', 'Victor Amsel', 'Mystery', 'Inspector Rook', 1, 'Blackthorn', 4, 2008, 'The night train arrives one passenger short.'),
  ('Bread for Beginners', 'Hana Okoro', 'Cooking', null, 1, 'Copper Pot', 4, 2019, 'Forty loaves from one bowl.'),
  ('Orbit of Glass', 'Ilya Brandt', 'Science Fiction', null, 1, 'Farlight', 3, 2021, 'A window cleaner saves a space station.'),
  ('Winter Orchard', 'Edith Marlow', 'Romance', null, 1, 'Heron Press', null, 2015, 'Two rivals share a cider press.'),
  ('Walking the Fens', 'Tomas Reed', 'Travel', null, 1, 'Milestone', 3, 2004, 'Nine days on foot between the dykes.'),
  ('Clockmaker of Varn', 'Nora Quill', 'Fantasy', null, 1, 'Heron Press', 5, 2009, 'Every hour he mends is taken from someone.'),
  ('Soups of the North', 'Hana Okoro', 'Cooking', null, 1, 'Copper Pot', null, 2022, 'Warm bowls for long nights.'),
  ('Letters from Lisbon', 'Edith Marlow', 'Romance', null, 1, 'Milestone', 2, 2013, 'A postman reads what he should not.'),
  ('Poison in the Parlour', 'Victor Amsel', 'Mystery', 'Inspector Rook', 2, 'Blackthorn', 4, 2010, 'Six cups were poured and five were drunk.'),
  ('Red Dust Diary', 'Ilya Brandt', 'Science Fiction', null, 1, 'Farlight', 4, 2018, 'The first farmer on Mars keeps notes.'),
  ('Canals and Kings', 'Greta Voss', 'History', null, 1, 'Milestone', 3, 1998, 'How waterways made a small realm rich.'),
  ('Harbour of Crows', 'Nora Quill', 'Fantasy', 'Tidewater', 2, 'Heron Press', 4, 2014, 'The birds come to collect a debt.'),
  ('Untitled Scan', 'Greta Voss', 'History', null, 1, 'Milestone', null, 2001, 'Most pages are blank.'),
  ('Night Bus to Tallinn', 'Tomas Reed', 'Travel', null, 1, 'Milestone', 4, 2016, 'Across five borders without a bed.'),
  ('Signal Lost', 'Ilya Brandt', 'Science Fiction', null, 1, 'Farlight', 2, 2012, 'A probe stops answering on purpose.'),
  ('Deep Water Crown', 'Nora Quill', 'Fantasy', null, 1, 'Heron Press', 3, 2017, 'The tide goes out for the last time.'),
  ('Five Spice Suppers', 'Hana Okoro', 'Cooking', null, 1, 'Copper Pot', 5, 2020, 'Quick meals from a small cupboard.'),
  ('Alibi in Amber', 'Victor Amsel', 'Mystery', 'Inspector Rook', 3, 'Blackthorn', 3, 2013, 'A jeweller is seen in two towns at once.'),
  ('Wool and Silver', 'Greta Voss', 'History', null, 1, 'Blackthorn', 4, 1995, 'The merchants who paid for the cathedrals.'),
  ('Dancing at Dusk', 'Edith Marlow', 'Romance', null, 1, 'Heron Press', 3, 2007, 'The ballroom closes on Friday.'),
  ('Islands by Bicycle', 'Tomas Reed', 'Travel', null, 1, 'Milestone', 5, 2010, 'Twelve ferries and one spare tyre.'),
  ('Engines of Europa', 'Ilya Brandt', 'Science Fiction', null, 1, 'Farlight', 4, 2006, 'Something hums beneath the ice.'),
  ('Maps of the Old Empire', 'Greta Voss', 'History', null, 1, 'Larkspur House', 4, 1992, 'What the surveyors chose to leave out.'),
  ('Beekeeper in Exile', 'Edith Marlow', 'Romance', null, 1, 'Heron Press', 2, 2003, 'She crosses the mountains with seven hives.'),
  ('Jellies and Aspics', 'Hana Okoro', 'Cooking', null, 1, 'Copper Pot', 1, 1999, 'Dishes that wobble.');

create table library_id (id integer primary key, uuid);
create table custom_columns (id integer primary key, label, name, datatype, mark_for_delete, editable, display, is_multiple, normalized);
create table metadata_dirtied (id integer primary key, book integer);
create table identifiers (id integer primary key, book integer, type, val);
create table books (id integer primary key, title text collate nocase, sort text collate nocase, author_sort, timestamp, pubdate,
  series_index real, last_modified, path, has_cover, uuid);
create table comments (id integer primary key, book integer, text);
create table data (id integer primary key, book integer, format, uncompressed_size, name);
create table authors (id integer primary key, name text collate nocase, sort, link default '');
create table tags (id integer primary key, name text collate nocase);
create table series (id integer primary key, name text collate nocase, sort);
create table publishers (id integer primary key, name text collate nocase, sort);
create table ratings (id integer primary key, rating integer);
create table languages (id integer primary key, lang_code);
create table books_authors_link (book integer, author integer);
create table books_tags_link (book integer, tag integer);
create table books_series_link (book integer, series integer);
create table books_publishers_link (book integer, publisher integer);
create table books_ratings_link (book integer, rating integer);
create table books_languages_link (book integer, lang_code integer);

insert into library_id values (1, '00000000-0000-4000-8000-000000000000');
insert into authors (name, sort) select distinct author,
  substr(author, instr(author, ' ') + 1) || ', ' || substr(author, 1, instr(author, ' ') - 1) from sample order by 1;
insert into tags (name) select distinct tag from sample order by 1;
insert into series (name, sort) select distinct series, series from sample where series is not null order by 1;
insert into publishers (name, sort) select distinct publisher, publisher from sample order by 1;
insert into ratings values (1, 2), (2, 4), (3, 6), (4, 8), (5, 10);
insert into languages values (1, 'eng');
insert into books select s.rowid, title, title, sort, datetime('2025-09-01', -s.rowid || ' days'), year || '-06-15 00:00:00', number,
  '2025-09-01 00:00:00', author || '/' || title || ' (' || s.rowid || ')', 0, printf('00000000-0000-4000-8000-%012d', s.rowid)
  from sample s join authors on name = author;
insert into comments select rowid, rowid, '<p>' || blurb || '</p>' from sample;
insert into data select rowid, rowid, 'TXT', 2048, title || ' - ' || author from sample;
insert into books_authors_link select s.rowid, id from sample s join authors on name = author;
insert into books_tags_link select s.rowid, id from sample s join tags on name = tag;
insert into books_series_link select s.rowid, id from sample s join series on name = s.series;
insert into books_publishers_link select s.rowid, id from sample s join publishers on name = publisher;
insert into books_ratings_link select rowid, stars from sample where stars;
insert into books_languages_link select rowid, 1 from sample;
