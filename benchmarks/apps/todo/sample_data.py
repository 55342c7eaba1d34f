"""Fills the theatre's lists, and prints Maya's session cookie."""
import os

from django.contrib.auth.models import Group, User
from django.test import Client
from django.utils.text import slugify
from todo.models import Comment, Task, TaskList

LISTS = {"Spring Play": "Stage Crew", "Costumes": "Stage Crew", "Box Office": "Front of House",
         "Tickets": "Front of House", "Old Raffle": "Front of House"}
# Title, list, done, due date, assignee, note.
TASKS = [
    ("Paint the forest backdrop", "Spring Play", 0, "2035-03-02", "omar", "Use the green left from the pantomime."),
    ("Hire a fog machine", "Spring Play", 0, "2035-03-09", "maya", "The budget is 85 pounds."),
    ("Print the scripts", "Spring Play", 0, "2035-02-01", "priya", ""),
    ("Book the rehearsal room", "Spring Play", 0, "2035-02-05", "maya", ""),
    ("Fix the trapdoor hinge", "Spring Play", 0, None, None, "It squeaks in the second act."),
    ("Record the thunder effect", "Spring Play", 0, "2035-03-12", "tom", ""),
    ("Hold auditions", "Spring Play", 1, "2035-01-10", "maya", ""),
    ("Choose the play", "Spring Play", 1, None, "priya", ""),
    ("Hem the velvet cloak", "Costumes", 0, "2035-03-05", "priya", "Take it up by two inches."),
    ("Order six top hats", "Costumes", 0, "2035-02-20", "maya", ""),
    ("Wash the wigs", "Costumes", 0, None, "tom", ""),
    ("Measure the cast", "Costumes", 1, None, "priya", ""),
    ("Design the poster", "Box Office", 0, "2035-02-14", "omar", ""),
    ("Put up a poster in the library", "Box Office", 0, "2035-02-28", None, ""),
    ("Count the cash float", "Box Office", 0, None, "maya", ""),
    ("Buy spare fuses", "Box Office", 0, None, "tom", ""),
    ("Renew the card reader contract", "Box Office", 1, None, "omar", ""),
    ("Foyer heater rattles", "Tickets", 0, None, None, "It is worst in the morning."),
    ("Collect raffle prizes", "Old Raffle", 1, None, "tom", ""),
    *((f"Mark the floor for scene {scene}", "Spring Play", 0, None, "tom", "") for scene in range(1, 19)),
    ("Return the borrowed piano", "Spring Play", 0, "2035-04-20", "omar", "It belongs to Elm Road School."),
]

groups = {name: Group.objects.get_or_create(name=name)[0] for name in LISTS.values()}
users = {}
for first, last in [("Maya", "Lind"), ("Omar", "Haddad"), ("Priya", "Nair"), ("Tom", "Weller")]:
    name = first.lower()
    password = os.environ["PASSWORD"] if name == "maya" else None
    users[name] = User.objects.create_user(name, f"{name}@example.com", password, first_name=first, last_name=last, is_staff=True)
    users[name].groups.set(groups.values())
lists = {name: TaskList.objects.create(name=name, slug=slugify(name), group=groups[group]) for name, group in LISTS.items()}
for rank, (title, name, done, due, assignee, note) in enumerate(TASKS, 1):
    task = Task(title=title, task_list=lists[name], completed=done, due_date=due, note=note, priority=rank,
                created_by=users["maya"], created_date="2025-09-01")
    task.save()
    task.assigned_to.set([users[assignee]] if assignee else [])
Comment.objects.create(task_id=10, author=users["omar"], date="2025-09-03 10:00", body="The cheapest supplier is Brimwell Hatters.")

client = Client()
client.force_login(users["maya"])
print("sessionid", client.cookies["sessionid"].value)
