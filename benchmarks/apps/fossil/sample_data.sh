# Made-up users, tickets, wiki pages and reports. setup.sh reads this file.
for user in 'omar Omar Haddad' 'priya Priya Raman' 'tom Tom Becker' 'intern Summer intern'; do
  fossil user new "${user%% *}" "${user#* }" "$PASSWORD"
  fossil user capabilities "${user%% *}" u
done

# Fossil would give each ticket a random id, so its row is made first.
while IFS='|' read -r title type status severity foundin comment; do
  id=$(printf %s "$title" | sha1sum | cut -c1-40)
  sql "insert into ticket (tkt_uuid, tkt_mtime, tkt_ctime) values ('$id', julianday(), julianday())"
  fossil ticket set "$id" title "$title" type "$type" status "$status" severity "$severity" foundin "$foundin" \
    priority Medium resolution Open icomment "$comment" mimetype text/x-fossil-plain login maya
done <<'ROWS'
Timer keeps ringing|Code_Defect|Open|Important|1.2|The stop button does nothing.
Crash when a photo is rotated|Code_Defect|Open|Severe|1.4.7|It happens with large pictures.
Add a dark theme|Feature_Request|Open|Minor|1.3|White is too bright at night.
Typo on the welcome screen|Documentation|Open|Cosmetic|1.3|It says recipie.
Cups convert to the wrong weight|Code_Defect|Open|Important|1.4|Flour comes out too heavy.
Shopping list loses its order|Code_Defect|Open|Minor|1.4|It changes after a restart.
Installer fails on a full disk|Build_Problem|Closed|Severe|1.1|No message is shown.
Print two recipes on a page|Feature_Request|Open|Minor|1.2|It would save paper.
Search ignores accents|Code_Defect|Open|Important|1.4|Puree is not found.
Sync was down on Monday|Incident|Closed|Critical|1.3|A certificate had expired.
Explain the pantry tab|Documentation|Open|Minor|1.4|New cooks do not find it.
Photo captions are cut off|Code_Defect|Fixed|Cosmetic|1.2|Only one line is shown.
ROWS

while IFS='|' read -r page text; do
  fossil wiki create "$page" --mimetype markdown <<<"$text"
done <<'ROWS'
Larder|Larder keeps recipes and shopping lists.
Release checklist|Releases are signed by Helen Okafor.
Meeting notes|We meet on Tuesdays.
Style guide|Use metric units.
Roadmap|Meal plans come next.
ROWS

# These fill the timeline past its first page.
for week in $(seq -w 52); do fossil wiki create "Weekly log $week" --mimetype markdown <<<"Notes for week $week."; done

sql "insert into reportfmt (owner, title, mtime, cols, sqlcode) values
  ('maya', 'Open defects', 0, '', 'SELECT substr(tkt_uuid,1,10) AS \"#\", severity, title FROM ticket WHERE status=''Open'' AND type=''Code_Defect'''),
  ('maya', 'Wish list', 0, '', 'SELECT substr(tkt_uuid,1,10) AS \"#\", status, title FROM ticket WHERE type=''Feature_Request'''),
  ('maya', 'Old triage', 0, '', 'SELECT substr(tkt_uuid,1,10) AS \"#\", title FROM ticket WHERE foundin=''1.1''')"
