update settings set config_books_per_page = 18, config_session = 0, config_ratelimiter = 0, config_embed_metadata = 0;
-- Maya may download, read, edit and delete books and share shelves. She is no admin, and her home page has no random books.
update user set name = 'maya', email = 'maya@example.com', role = 474, sidebar_view = 258558 where id = 1;
insert into shelf (id, uuid, name, is_public, user_id) values
  (1, 'shelf-1', 'Holiday Reading', 0, 1), (2, 'shelf-2', 'Book Club', 0, 1), (3, 'shelf-3', 'Lent Out', 0, 1);
insert into book_shelf_link (shelf, book_id, "order") values (1, 4, 1), (1, 9, 2), (2, 2, 1), (2, 7, 2), (2, 12, 3), (3, 20, 1);
insert into book_read_link (user_id, book_id, read_status, times_started_reading) values (1, 1, 1, 0), (1, 7, 1, 0), (1, 22, 1, 0);
insert into archived_book (user_id, book_id, is_archived) values (1, 26, 1);
