import base64
import copy
import hashlib
import os
import shutil
import uuid
from pathlib import Path

from changedetectionio.model import Tag, Watch

START = 1750000000
GROUPS = ["Shopping", "Jobs", "Council", "Travel", "Old projects"]
# The title, the group, and the text of each snapshot. The list shows them in this order.
WATCHES = [
    ("Espresso grinder price", "Shopping", "Price: 249 euros", "Price: 219 euros"),
    ("Library vacancies", "Jobs", "No vacancies", "Wanted: Archive Assistant"),
    ("Bin collection days", "Council", "Paper on Monday", "Paper on Thursday"),
    ("Ferry timetable", "Travel", "First ferry 06:40", "First ferry 07:15"),
    ("Road closures", "Council", "Mill Lane is closed", "Quarry Road is closed"),
    ("Hiking boots sale", "Shopping", "Size 41 only", "Sizes 38 to 44"),
    ("Museum careers", "Jobs", "Wanted: Guide", "Wanted: Curator"),
    ("Night train fares", "Travel", "From 59 euros", "From 64 euros"),
    ("Pool opening times", "", "Open until 20:00", "Open until 21:00"),
    ("Choir newsletter", "", "Spring concert", "Autumn concert"),
    ("Planning notices", "Council", "Two notices", "Three notices"),
    ("Conference 2023 programme", "Old projects", "Draft programme", "Final programme"),
    ("Standing desk stock", "Shopping", "Sold out"),
    ("Campsite availability", "Travel", "Four pitches left"),
    ("School term dates", "Council", "Term starts in September"),
    ("Allotment waiting list", "Council", "The wait is 14 months"),
    ("Cinema listings", "", "Closed for painting"),
    ("Bike shop offers", "Shopping", "Free bell with every service"),
]
UNREAD = 3
MUTED = {"Road closures", "Cinema listings"}


def key(number):
    return str(uuid.UUID(f"{number:08}" + "0" * 24))


def load(datastore):
    """Puts the sample data in the store, and returns a function that does so again."""
    folder = datastore.datastore_path
    salt = os.urandom(32)
    password = base64.b64encode(salt + hashlib.pbkdf2_hmac("sha256", os.environ["PASSWORD"].encode(), salt, 100000)).decode()
    datastore.data["settings"]["application"].update(password=password, pager_size=15)
    datastore.data["settings"]["application"]["ui"]["open_diff_in_new_tab"] = False
    settings = copy.deepcopy(datastore.data["settings"])

    def reset():
        for path in Path(folder).glob("*-*-*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        datastore.data["settings"] = copy.deepcopy(settings)
        groups = {title: key(n) for n, title in enumerate(GROUPS, 101)}
        for title, tag in groups.items():
            datastore.data["settings"]["application"]["tags"][tag] = Tag.model(datastore_path=folder, default={"uuid": tag, "title": title})
        watches = {}
        for n, (title, group, *snapshots) in enumerate(WATCHES, 1):
            last = START - n * 86400
            watch = watches[key(n)] = Watch.model(datastore_path=folder, default={
                "uuid": key(n), "title": title, "url": f"{os.environ['URL']}/pages/{title.lower().replace(' ', '-')}",
                "tags": [groups[group]] if group else [], "paused": True, "notification_muted": title in MUTED,
                "date_created": START - (100 - n) * 86400, "last_checked": last, "last_viewed": last - (n <= UNREAD),
                "check_count": 20 + 3 * n,
            })
            for i, text in enumerate(snapshots, 1):
                watch.save_history_text(text, str(last - (len(snapshots) - i) * 86400), f"snapshot{i}")
        datastore.data["watching"] = watches

    reset()
    return reset
