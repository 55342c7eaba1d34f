import os
from datetime import datetime, timedelta

from acct_mgr.api import AccountManager
from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Component, Milestone, Ticket
from trac.util.datefmt import utc
from trac.wiki.model import WikiPage

COMPONENTS = {"Website": "tom", "Billing": "ines", "Mobile": "ravi"}
MILESTONES = {"Spring": 3, "Summer": 6, "Autumn": 9, "Winter": 12}
PAGES = {
    "WikiStart": "= Lantern =\nLantern books rooms for small hotels.\n\n * ReleaseChecklist\n * TeamContacts\n * OldNotes",
    "ReleaseChecklist": "= Release checklist =\n 1. Run the tests\n 1. Tag the release",
    "TeamContacts": "= Team contacts =\nWrite to help@example.com for support.",
    "OldNotes": "= Old notes =\nThese notes are out of date.",
}
SUMMARIES = """Login page loads slowly, Invoice total is rounded wrongly, App crashes on rotation, Add a dark theme,
    Refund email has no subject, Push messages arrive twice, Broken link in the footer, Export invoices as CSV,
    Map does not zoom, Calendar starts on the wrong day, VAT number is not checked, Update the app icon,
    Search ignores accents, Card form rejects spaces, Offline mode loses bookings, Photos are blurry,
    Receipts show the old address, Battery drains overnight, Cookie banner covers the menu, Support gift vouchers,
    Keyboard hides the notes field, Translate the help pages, Discount is applied twice, Fingerprint unlock fails,
    Sitemap is out of date, Reminder is sent too early, Tablet layout is cramped, Newsletter form has no label"""

env = Environment("project")
env.db_transaction("delete from component")
env.db_transaction("delete from milestone")
AccountManager(env).set_password("maya", os.environ["PASSWORD"])
PermissionSystem(env).grant_permission("maya", "TRAC_ADMIN")

for name, owner in COMPONENTS.items():
    component = Component(env)
    component.name, component.owner = name, owner
    component.insert()
for name, month in MILESTONES.items():
    milestone = Milestone(env)
    milestone.name, milestone.due = name, datetime(2035, month, 15, 12, tzinfo=utc)
    milestone.insert()
for name, text in PAGES.items():
    page = WikiPage(env, name)
    page.text = text
    page.save("maya", "")
for i, summary in enumerate(text.strip() for text in SUMMARIES.split(",")):
    component = list(COMPONENTS)[i % 3]
    ticket = Ticket(env)
    ticket.populate({
        "summary": summary, "component": component, "owner": COMPONENTS[component], "milestone": list(MILESTONES)[i % 4],
        "type": "enhancement" if i in (3, 7, 11, 19, 21) else "defect", "reporter": ["greta", "omar"][i % 2],
        "priority": ["major", "minor", "critical", "major", "trivial"][i % 5], "description": "A guest told us about this.",
        "status": "closed" if i % 9 == 6 else "new", "resolution": "fixed" if i % 9 == 6 else "",
    })
    ticket.insert(datetime(2025, 1, 6, tzinfo=utc) + timedelta(days=3 * i))
