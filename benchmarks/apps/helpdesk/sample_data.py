"""Fills the support desk, and prints Maya's session cookie."""
import os
from datetime import datetime, timedelta, timezone

from django.contrib.auth.models import User
from django.test import Client
from helpdesk.models import FollowUp, Queue, Ticket

START = datetime(2025, 9, 1, 9, tzinfo=timezone.utc)
OPEN, RESOLVED, CLOSED = 1, 3, 4
TICKETS = [
    ("Printer jams on the second floor", "it", OPEN, 3, "maya", "alice", "It stops after three pages."),
    ("VPN drops every hour", "it", OPEN, 2, "omar", "ben", "It happens at home and on the train."),
    ("Invoice sent twice", "billing", OPEN, 3, None, "carla", "Both copies have the same number."),
    ("Leaking tap in the kitchen", "facilities", OPEN, 4, "priya", "dan", "The cold tap drips all day."),
    ("Laptop battery is swollen", "it", OPEN, 1, "maya", "erin", "The lid no longer shuts."),
    ("Refund for a cancelled workshop", "billing", OPEN, 3, "tom", "felix", "We paid for four seats."),
    ("Meeting room is too cold", "facilities", OPEN, 4, None, "gina", "The dial does nothing."),
    ("Cannot open the shared drive", "it", OPEN, 2, "omar", "hugo", "It asks for access each time."),
    ("Wrong VAT number on a receipt", "billing", OPEN, 3, "maya", "ines", "The last digit should be a seven."),
    ("Broken chair at reception", "facilities", OPEN, 5, None, "jon", "One wheel is missing."),
    ("Printer toner is low", "it", OPEN, 4, None, "kira", "Pages come out grey."),
    ("Door badge stopped working", "facilities", OPEN, 2, "priya", "leo", "The side door shows a red light."),
    ("Second monitor flickers", "it", OPEN, 3, "tom", "mina", "A new cable did not help."),
    ("You have won a cruise", "billing", OPEN, 5, None, "offers", "Claim your cabin today."),
    ("Parking permit renewal", "facilities", OPEN, 3, "maya", "nils", "Mine runs out next month."),
    ("Test ticket", "it", OPEN, 5, None, "olga", "Just trying the form."),
    ("Webcam shows a black picture", "it", RESOLVED, 3, "maya", "pia", "It worked last week."),
    ("Late fee charged by mistake", "billing", CLOSED, 2, "tom", "quinn", "We paid on time."),
    ("Lift makes a grinding noise", "facilities", CLOSED, 1, "priya", "rosa", "It is loudest near the top."),
    ("Keyboard is missing a key", "it", RESOLVED, 4, "omar", "sam", "The space bar came off."),
]

maya = User.objects.create_superuser("maya", "maya@example.com", os.environ["PASSWORD"])
staff = {name: User.objects.create_user(name, f"{name}@example.com", is_staff=True) for name in ("omar", "priya", "tom")}
staff["maya"] = maya
queues = {
    slug: Queue.objects.create(slug=slug, title=title, allow_public_submission=True, enable_notifications_on_email_events=True)
    for slug, title in {"it": "IT Support", "billing": "Billing", "facilities": "Facilities"}.items()
}
for day, (title, queue, status, priority, owner, sender, description) in enumerate(TICKETS):
    ticket = Ticket.objects.create(
        title=title, queue=queues[queue], status=status, priority=priority, assigned_to=staff.get(owner),
        submitter_email=f"{sender}@example.com", description=description, on_hold=title.startswith("Parking"),
    )
    opened = START + timedelta(days=day)
    FollowUp.objects.create(ticket=ticket, title="Ticket Opened", date=opened, public=True, comment=description)
    # Saving a new ticket stamps it with the present time.
    Ticket.objects.filter(pk=ticket.pk).update(created=opened, modified=opened)

client = Client()
client.force_login(maya)
print("sessionid", client.cookies["sessionid"].value)
