import os

from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.test import Client
from django.utils.text import slugify
from django_nyt.models import Settings, Subscription
from wiki.models import ArticleRevision, URLPath
from wiki.plugins.attachments.models import Attachment, AttachmentRevision

SECTIONS = {
    "Handbook": {
        "Opening hours": "We open at 7 and close at 18.",
        "Dress code": "Wear an apron and closed shoes.",
        "Holiday policy": "Everyone gets 27 days of paid holiday.",
        "Fire safety": "The assembly point is Linden Square.",
        "Parking": "Use the yard behind the shop.",
        "Fax instructions": "Dial 9 first.",
        "Summer party": "Bring a salad.",
    },
    "Equipment": {
        "Deck oven": "Serviced each spring by Halvorsen Heating.",
        "Spiral mixer": "Never load more than 40 kg.",
        "Bread slicer": "Unplug it before cleaning.",
        "Delivery van": "The keys hang by the back door.",
    },
    "Suppliers": {"Brook Mill": "Delivers flour on Tuesdays.", "Meadow Dairy": "Delivers butter on Fridays."},
    "Recipes": {
        title: f"Bake at {170 + n % 7 * 10} degrees for {12 + n} minutes." + " Needs cardamom." * title.endswith(("buns", "knots"))
        for n, title in enumerate("""Almond croissant, Apple pie, Bagels, Baguette, Banana bread, Brioche, Brownies, Carrot cake,
            Challah, Cheesecake, Ciabatta, Cinnamon buns, Cornbread, Crumpets, Eclairs, Flapjacks, Focaccia, Gingerbread, Honey cake,
            Lemon tart, Macarons, Madeleines, Muffins, Oatcakes, Panettone, Pretzels, Quiche, Rye loaf, Scones, Shortbread, Sourdough,
            Sugar knots, Treacle tart, Walnut loaf""".replace("\n" + " " * 11, "").split(", "))
    },
}

maya = User.objects.create_superuser("maya", "maya@example.com", os.environ["PASSWORD"])
omar, priya = (User.objects.create_user(name, f"{name}@example.com") for name in ("omar", "priya"))
for name in ("Bakers", "Drivers", "Managers"):
    Group.objects.create(name=name)

articles = {}


def add(parent, title, content):
    path = URLPath.create_urlpath(parent, slugify(title), title=title, content=content, user=omar, article_kwargs={"owner": omar})
    articles[title] = path.article
    return path


def revise(title, message, **fields):
    revision = ArticleRevision()
    revision.inherit_predecessor(articles[title])
    for name, value in {"user": priya, "user_message": message, **fields}.items():
        setattr(revision, name, value)
    articles[title].add_revision(revision)


root = URLPath.create_root(title="Juniper Bakery", content="\n".join(f"* [{name}](/{name.lower()}/)" for name in SECTIONS))
for section, pages in SECTIONS.items():
    parent = add(root, section, "[article_list depth:1]" if section != "Recipes" else "Browse this level to see every recipe.")
    for title, content in pages.items():
        add(parent, title, content)

revise("Opening hours", "Winter timetable", content="We open at 8 and close at 16.")
revise("Holiday policy", "Agreed with the staff", locked=True)
revise("Summer party", "The party is over", deleted=True)

for name in ("oven-manual.txt", "old-warranty.txt"):
    attachment = Attachment.objects.create(article=articles["Deck oven"], original_filename=name)
    attachment.articles.add(articles["Deck oven"])
    AttachmentRevision.objects.create(attachment=attachment, user=omar, file=ContentFile(f"Sample text of {name}", name))

Subscription.objects.all().delete()
Settings.get_default_setting(maya)

client = Client()
client.force_login(maya)
print("sessionid", client.cookies["sessionid"].value)
