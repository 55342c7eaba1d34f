"""Fills the flat's budget, and prints the cookie of a visitor who has signed in to it."""
import os
from datetime import date, timedelta

from ihatemoney.models import Bill, BillType, Person, Project, db
from ihatemoney.run import create_app
from werkzeug.security import generate_password_hash

ALL = "Maya Omar Priya Tom"
BILLS = [
    ("Electricity", "Maya", 96, ALL),
    ("Internet", "Omar", 40, ALL),
    ("Farmers market", "Priya", 34.6, ALL),
    ("Pizza night", "Tom", 52, ALL),
    ("Cleaning supplies", "Maya", 18.4, ALL),
    ("Cinema tickets", "Omar", 27, "Omar Priya"),
    ("Plumber", "Priya", 140, ALL),
    ("Taxi to the airport", "Tom", 45, "Maya Tom"),
    ("Coffee beans", "Maya", 15, "Maya Omar Priya"),
    ("Farewell cake", "Greta", 24, ALL),
    ("Vacuum cleaner", "Omar", 188, ALL),
    ("Water", "Priya", 62, ALL),
    ("Board game", "Tom", 36, ALL),
    ("Coffee machine", "Maya", 120, ALL),
    ("Light bulbs", "Omar", 12.8, ALL),
    ("Sushi takeaway", "Priya", 57, "Maya Priya Tom"),
    ("House plants", "Tom", 28, ALL),
    ("Window cleaner", "Maya", 30, ALL),
]

app = create_app()
with app.app_context():
    db.session.add(Project(
        id="flat", name="Elm Street flat", contact_email="maya@example.com", default_currency="XXX",
        password=generate_password_hash(os.environ["PASSWORD"]),
    ))
    people = {name: Person(name=name, project_id="flat", activated=name != "Greta") for name in [*ALL.split(), "Greta", "Lukas"]}
    db.session.add_all(people.values())
    db.session.commit()
    for i, (what, payer, amount, owers) in enumerate(BILLS):
        db.session.add(Bill(
            what=what, payer_id=people[payer].id, amount=amount, owers=[people[name] for name in owers.split()],
            date=date(2025, 9, 1) + timedelta(days=4 * i), bill_type=BillType.EXPENSE, external_link="",
            original_currency="XXX", project_default_currency="XXX",
        ))
        db.session.commit()

app.config["WTF_CSRF_ENABLED"] = False
client = app.test_client()
client.post("/authenticate", data={"id": "flat", "password": os.environ["PASSWORD"]})
print("session", client.get_cookie("session").value)
