-- Maya's subscriptions. setup.sh sets @password, and gives the articles their dates.
update ttrss_users set pwd_hash = concat('SHA1:', sha1(@password));
insert into ttrss_users (id, login, pwd_hash, access_level, full_name, email, created) values
  (2, 'maya', concat('SHA1:', sha1(@password)), 10, 'Maya Sample', 'maya@example.com', '2025-01-06'),
  (3, 'tom', concat('SHA1:', sha1(@password)), 0, 'Tom Example', 'tom@example.com', '2025-02-03'),
  (4, 'lena', concat('SHA1:', sha1(@password)), 0, 'Lena Demo', 'lena@example.com', '2025-03-10');

insert into ttrss_user_prefs (owner_uid, pref_name, value)
  select 2, pref_name, case pref_name
    when 'ENABLE_FEED_CATS' then 'true'
    when 'COMBINED_DISPLAY_MODE' then 'false'
    -- Saving the preferences sorts this list, so it starts sorted.
    when 'BLACKLISTED_TAGS' then 'general, misc'
    when 'USER_TIMEZONE' then 'UTC'
    when 'USER_LANGUAGE' then 'auto'
    when '_DEFAULT_VIEW_MODE' then 'all_articles'
    else def_value end
  from ttrss_prefs;

insert into ttrss_feed_categories (id, owner_uid, title) values (1, 2, 'Local'), (2, 2, 'Science'), (3, 2, 'Hobbies');

insert into ttrss_feeds (id, owner_uid, title, cat_id, feed_url, site_url) values
  (1, 2, 'Harbour Gazette', 1, 'https://example.com/gazette.xml', 'https://example.com/gazette'),
  (2, 2, 'Transit Alerts', 1, 'https://example.com/transit.xml', 'https://example.com/transit'),
  (3, 2, 'Orbit Weekly', 2, 'https://example.com/orbit.xml', 'https://example.com/orbit'),
  (4, 2, 'Field Notes', 2, 'https://example.com/field.xml', 'https://example.com/field'),
  (5, 2, 'Slow Kitchen', 3, 'https://example.com/kitchen.xml', 'https://example.com/kitchen'),
  (6, 2, 'Gadget Rumours', 3, 'https://example.com/gadgets.xml', 'https://example.com/gadgets');

create temporary table article (id int, feed int, title text, author text, content text, unread bool, marked bool);
insert into article values
  (1, 1, 'New footbridge opens on Friday', 'Ines Draft', 'The mayor will cut the ribbon at noon.', 1, 0),
  (2, 3, 'Comet visible next week', 'Ravi Placeholder', 'Look low in the west after sunset.', 1, 0),
  (3, 5, 'A better minestrone', 'Carla Stub', 'Start with the rind of a hard cheese.', 1, 0),
  (4, 2, 'Tram line 4 closed for repairs', 'Transit Office', 'Buses replace trams until Sunday.', 1, 0),
  (5, 4, 'Otters return to the estuary', 'Jon Dummy', 'Volunteers counted eleven this spring.', 1, 1),
  (6, 6, 'Folding phone leaks again', 'Kim Filler', 'The photos are as blurry as ever.', 1, 0),
  (7, 1, 'Market moves to the old depot', 'Ines Draft', 'Stalls reopen in May.', 1, 0),
  (8, 3, 'Probe sends first pictures of Europa', 'Nora Proxy', 'The ice is more cracked than expected.', 1, 0),
  (9, 5, 'Pickling without fuss', 'Carla Stub', 'Vinegar, salt and a clean jar will do.', 1, 0),
  (10, 2, 'Night buses get a new timetable', 'Transit Office', 'They will run every half hour.', 1, 0),
  (11, 4, 'How bees choose a home', 'Jon Dummy', 'Scouts dance until they agree.', 1, 0),
  (12, 6, 'Smart kettle recalled', 'Kim Filler', 'Owners can ask for a refund.', 1, 0),
  (13, 1, 'Library extends its hours', 'Paul Mockup', 'It now closes at nine.', 1, 0),
  (14, 3, 'Telescope mirror passes its test', 'Ravi Placeholder', 'First light is planned for autumn.', 1, 0),
  (15, 5, 'Rye bread in three days', 'Carla Stub', 'Most of the work is waiting.', 0, 1),
  (16, 2, 'Ferry fares frozen', 'Transit Office', 'A single ticket stays the same price.', 0, 0),
  (17, 4, 'Lichens as air monitors', 'Nora Proxy', 'Some kinds grow only in clean air.', 0, 0),
  (18, 1, 'School choir wins regional prize', 'Paul Mockup', 'The final is in June.', 0, 0),
  (19, 3, 'A short guide to eclipses', 'Nora Proxy', 'Never look without a filter.', 0, 1);

-- The headlines show only the start of a text, so the end of this one shows that it is open.
update article set content = concat(content, ' It will be brightest on Tuesday, and should stay in view for about an hour each evening.',
  ' The best places to watch are the harbour wall and the hill behind the old depot, both well away from street lights.',
  ' Give your eyes twenty minutes to get used to the dark. Binoculars will show the tail.') where id = 2;

insert into ttrss_entries (id, title, guid, link, updated, content, content_hash, date_entered, date_updated, author, lang)
  select id, title, id, concat('https://example.com/articles/', id), now(), concat('<p>', content, '</p>'), sha1(content), now(), now(), author, 'en'
  from article;
insert into ttrss_user_entries (int_id, ref_id, uuid, feed_id, owner_uid, marked, unread, tag_cache, label_cache)
  select id, id, '', feed, 2, marked, unread, '', '' from article;

insert into ttrss_labels2 (id, owner_uid, caption) values (1, 2, 'Read later'), (2, 2, 'Work'), (3, 2, 'Holiday');
insert into ttrss_user_labels2 (label_id, article_id) values (1, 11), (1, 17), (2, 10);

insert into ttrss_filters2 (id, owner_uid, title) values (1, 2, 'Skip adverts'), (2, 2, 'Star space news');
insert into ttrss_filters2_rules (filter_id, reg_exp, filter_type, match_on) values (1, 'sponsored', 1, '[0]'), (2, 'rocket', 1, '[0]');
insert into ttrss_filters2_actions (filter_id, action_id) values (1, 2), (2, 3);
