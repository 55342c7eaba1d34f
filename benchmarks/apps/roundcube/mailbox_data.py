"""`seed` fills the Maildir in $DATA/mail, and `dump` prints its folders and messages."""
import mailbox
import os
import sys
from datetime import datetime, timedelta, timezone
from email.utils import format_datetime, parseaddr
from pathlib import Path

SENDERS = ["Ada Sample", "Ben Example", "Carla Demo", "Dev Specimen", "Elin Mock"]
SUBJECTS = """Welcome aboard, Parking permit, Book club in May, Lost umbrella, Invoice 1041, Choir practice, Garden party,
    Train tickets, Boiler service, Photos from Sunday, Library fine, Recipe swap, Bike repair, Invoice 1042, School play,
    Flat viewing, Dentist reminder, Quiz night, Holiday plans, Concert tickets, Invoice 1043, Lunch on Friday,
    You have won a cruise, Gate code"""
BODIES = {"Gate code": "The new code is 4821.", "Lunch on Friday": "Shall we meet at noon?"}
UNREAD = {"Quiz night", "Lunch on Friday", "You have won a cruise", "Gate code"}
FOLDERS = ["Drafts", "Sent", "Junk", "Trash", "Receipts", "Old projects"]

DATA = os.environ["DATA"]
inbox = mailbox.Maildir(Path(DATA, "mail"))


def seed():
    from pysasl.hashing import BuiltinHash

    # Roundcube signs in at every request, so the hash must be quick.
    password = BuiltinHash(rounds=1).hash(os.environ["PASSWORD"])
    Path(DATA, "pymap-etc-passwd").write_text("maya:x::::mail:\n")
    Path(DATA, "pymap-etc-shadow").write_text(f"maya:{password}:::::::\n")
    for name in FOLDERS:
        inbox.add_folder(name)
    Path(DATA, "mail", "subscriptions").write_text("".join(f"{name}\n" for name in FOLDERS))
    for i, subject in enumerate(subject.strip() for subject in SUBJECTS.split(",")):
        sender = "Prize Desk" if "won" in subject else SENDERS[i % 5]
        sent = datetime(2024, 3, 4, 12, tzinfo=timezone.utc) + timedelta(days=3 * i)
        message = mailbox.MaildirMessage(
            f"From: {sender} <{sender.split()[0].lower()}@example.com>\nTo: maya@example.com\nSubject: {subject}\n"
            f"Date: {format_datetime(sent)}\nMessage-ID: <{i + 1}@example.com>\n\n{BODIES.get(subject, 'More soon.')}\n"
        )
        message.set_subdir("cur")
        message.set_flags("" if subject in UNREAD else "S")
        message.set_date(sent.timestamp())
        inbox.add(message)


def dump():
    for name, folder in [("INBOX", inbox), *((name, inbox.get_folder(name)) for name in inbox.list_folders())]:
        print(f"folder|{name}")
        for message in folder:
            subject, flags = message["Subject"], message.get_flags()
            if parseaddr(message["From"])[1] == "maya@example.com":
                body = "" if message.is_multipart() else " ".join(message.get_payload().split())
                print(f"written|{name}-{subject}|{parseaddr(message['To'])[1]}|{body}")
            else:
                print(f"message|{subject}|{name}|{'flagged' if 'F' in flags else ''}")
                print(f"read|{subject}|{int('S' in flags)}")


{"seed": seed, "dump": dump}[sys.argv[1]]()
