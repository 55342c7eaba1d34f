-- DokuWiki's files as tables. It is read in the wiki's own folder.
create table file as select name, cast(data as text) as text from fsdir('.') where data is not null
  and (name glob './data/pages/*.txt' or name glob './data/meta/*.changes' or name glob './conf/*.auth.php');

-- Text is split by turning it into a JSON array. Tabs part the fields, but colons do in the list of users.
create view line as
  select name, key + 1 as number, '[' || replace(json_quote(value), iif(name glob '*/users.*', ':', '\t'), '","') || ']' as field
  from file, json_each('[' || replace(json_quote(text), '\n', '","') || ']')
  where name not glob '*.txt' and value != '' and value not glob '#*';

-- A page's line breaks become spaces.
create view page as
  select replace(substr(name, 14, length(name) - 17), '/', ':') as id,
    trim(replace(replace(replace(text, char(10), ' '), '  ', ' '), '  ', ' ')) as text
  from file where name glob '*.txt';

create view revision as
  select field ->> 3 as page, number, field ->> 2 as type, field ->> 4 as author, field ->> 5 as summary
  from line where name glob '*.changes' and name not glob '*/_*';

create view user as
  select field ->> 0 as login, field ->> 2 as name, field ->> 3 as email, field ->> 4 as groups
  from line where line.name = './conf/users.auth.php';

create view rule as
  select field ->> 0 as scope, field ->> 1 as who, field ->> 2 as level from line where name = './conf/acl.auth.php';

-- The rows of the tables on the pages, without their headings.
create view table_row as
  select name, '[' || replace(json_quote(value), '|', '","') || ']' as cell
  from file, json_each('[' || replace(json_quote(text), '\n', '","') || ']')
  where name glob '*.txt' and value glob '|*';
