"""Fills the forum, and prints Maya's session cookie."""
import os

from django.contrib.auth.models import User
from django.test import Client
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.forum_polls.models import TopicPoll
from machina.apps.forum_conversation.models import Post, Topic

TOPICS = [
    ("Vegetables", "omar", "Storing onions over winter", "I hang mine in the shed."),
    ("Vegetables", "priya", "Best potato for clay soil", "Mine always come up small."),
    ("Vegetables", "tom", "Carrots keep forking", "Could it be the stones?"),
    ("Vegetables", "maya", "When to sow broad beans", "Is November too late?"),
    ("Vegetables", "omar", "Tomato leaves are curling", "It began after the hot week."),
    ("Vegetables", "priya", "Slugs in the lettuce", "They ate a whole row."),
    ("Vegetables", "tom", "Pruning climbing roses", "How hard can I cut them back?"),
    ("Vegetables", "omar", "Too many courgettes", "Recipes are welcome."),
    ("Vegetables", "maya", "Compost for raised beds", "I need about ten bags."),
    ("Vegetables", "priya", "Netting for cabbages", "The pigeons have found them."),
    ("Vegetables", "tom", "Garlic has rust", "There are orange spots on every leaf."),
    ("Vegetables", "omar", "Cheap watches for sale", "Best prices in town."),
    ("Flowers", "priya", "Lifting dahlia tubers", "Do you wait for the first frost?"),
    ("Flowers", "tom", "Compost for tulip pots", "Should I add grit?"),
    ("Flowers", "maya", "Sweet peas from seed", "I soak them overnight."),
    ("Club news", "maya", "Shed rules", "Put the tools back clean."),
    ("Club news", "priya", "Summer outing", "Where shall we go this year?"),
    ("Club news", "omar", "Plant sale in May", "We need helping hands for the stall."),
]

maya = User.objects.create_superuser("maya", "maya@example.com", os.environ["PASSWORD"])
users = {name: User.objects.create_user(name, f"{name}@example.com") for name in ("omar", "priya", "tom")} | {"maya": maya}
for name in "Vegetables", "Flowers", "Club news":
    Forum.objects.create(name=name, type=Forum.FORUM_POST, description="")


def post(topic_id, author, content, approved=True):
    topic = Topic.objects.get(pk=topic_id)
    subject = f"Re: {topic.subject}" if topic.posts.exists() else topic.subject
    Post.objects.create(topic=topic, poster=users[author], subject=subject, content=content, approved=approved)


for forum, author, subject, content in TOPICS:
    topic = Topic.objects.create(
        forum=Forum.objects.get(name=forum), poster=users[author], subject=subject, type=Topic.TOPIC_POST,
        status=Topic.TOPIC_LOCKED if subject == "Shed rules" else Topic.TOPIC_UNLOCKED,
    )
    post(topic.pk, author, content)
post(6, "tom", "Try copper tape.")
post(6, "omar", "Wrong thread, please ignore.")
post(6, "maya", "Beer traps work for me.")
post(13, "omar", "I leave mine in under straw.", approved=False)
post(18, "tom", "I can bring a table.", approved=False)
Topic.objects.get(pk=13).subscribers.add(maya)
poll = TopicPoll.objects.create(topic_id=17, question="Which trip do you prefer?", max_options=1)
for text in "Botanic garden", "Apple orchard", "Lavender farm":
    poll.options.create(text=text)

client = Client()
client.force_login(maya)
print("sessionid", client.cookies["sessionid"].value)
