import os

from roundup import instance
from roundup.password import Password

PEOPLE = ["Tom Example", "Lena Demo", "Omar Mock", "Priya Draft", "Sam Specimen"]
TITLES = """Checkout button does nothing, Invoice shows the wrong date, Logo is blurry on phones, Add a dark theme,
    Search ignores accents, Basket empties after a minute, Invoice total is rounded down, Typo in the welcome email,
    Export orders to a spreadsheet, Map does not load, Coupon is applied twice, Footer overlaps the text"""
PAGES = ["home", "contact", "delivery", "returns", "careers", "press", "blog", "help", "gift card", "offers", "stores"]
CHORES = ["Translate the {} page", "Speed up the {} page", "Proofread the {} page", "Redesign the {} page"]
MESSAGES = {1: "It only happens in Firefox", 6: "Seen by three customers this week"}

db = instance.open("tracker").open("admin")
db.user.create(username="maya", realname="Maya Sample", address="maya@example.com", roles="Admin",
               password=Password(os.environ["PASSWORD"], config=db.config))
for i, name in enumerate(PEOPLE):
    username = name.split()[0].lower()
    db.user.create(username=username, realname=name, address=f"{username}@example.com", phone=f"555 01{20 + i}", roles="User")
for name in ["billing", "design", "mobile", "performance"]:
    db.keyword.create(name=name)
db.commit()
db.setCurrentUser("maya")

# A page of the list holds 50 issues.
titles = [title.strip() for title in TITLES.split(",")] + [chore.format(page) for chore in CHORES for page in PAGES]
for number, title in enumerate(titles, 1):
    messages = [db.msg.create(content=MESSAGES[number], author=db.getuid())] if number in MESSAGES else []
    db.issue.create(title=title, priority=str(1 + number % 4 if number <= 12 else 4 + number % 2), messages=messages,
                    status=["in-progress", "chatting", "testing"][number % 3],
                    assignedto=str(3 + number % 5) if number % 4 else None, keyword=["billing"] if "Invoice" in title else [])
db.commit()
