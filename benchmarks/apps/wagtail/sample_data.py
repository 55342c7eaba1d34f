import os
from datetime import date

from django.contrib.auth.models import Group, User
from django.test import Client
from garden.models import ContactDetails, EventPage, Guide, Plant, StandardPage
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Page, Site, Workflow
from wagtail.users.models import UserProfile

maya = User.objects.create_superuser("maya", "maya@example.com", os.environ["PASSWORD"], first_name="Maya", last_name="Sample")
UserProfile.get_for_user(maya)
for name in ["Tom Example", "Lena Demo", "Omar Mock", "Priya Specimen", "Nils Template"]:
    first, last = name.split()
    user = User.objects.create_user(first.lower(), f"{first.lower()}@example.com", first_name=first, last_name=last)
    user.groups.add(Group.objects.get(name="Editors"))

for i, name in enumerate(["Ada Pattern", "Hugo Model", "Rosa Pilot", "Ben Outline"]):
    Guide.objects.create(name=name, email=f"{name.split()[0].lower()}@example.com", volunteer=i == 0)

# There are more plants than fit on one page of the list. Their areas and prices are made up.
PLANTS = """Aloe, Aster, Bluebell, Campion, Cornflower, Cowslip, Cyclamen, Edelweiss, Foxglove, Gentian, Hellebore, Hibiscus,
Jasmine, Knapweed, Lavender, Orchid, Poppy, Primrose, Saxifrage, Snowdrop, Thrift, Thyme, Wood anemone, Yarrow"""
for i, name in enumerate(PLANTS.split(",")):
    Plant.objects.create(name=name.strip(), area=["Glasshouse", "Meadow", "Woodland", "Rockery"][i % 4],
                         price=3.25 + i * 7 % 24, in_stock=i % 6 != 5)

ContactDetails.objects.create(phone="01632 960100", opening_hours="Daily, 10 to 5")


def add(parent, page, live=True):
    page.live, page.owner = False, maya
    parent.add_child(instance=page)
    revision = page.save_revision(user=maya, log_action=True)
    if live:
        revision.publish(user=maya)
    page.refresh_from_db()
    return page


# The new home page is number 3, and the others follow in this order.
home = add(Page.get_first_root_node(), StandardPage(title="Hillside Garden"))
Site.objects.update(root_page=home, site_name="Hillside Garden", hostname="127.0.0.1", port=os.environ["PORT"])
Page.objects.get(id=2).delete()
home.refresh_from_db()
visit, events, news, about = [add(home, StandardPage(title=title)) for title in ["Visit", "Events", "News", "About us"]]
for parent, title, summary in [
    (visit, "Getting here", "Bus 14 stops at the gate"),
    (visit, "Tickets and prices", "Children go free"),
    (visit, "Tea room", "Cakes and light lunches"),
    (visit, "Accessibility", "Most paths are level"),
    (news, "Glasshouse reopens", "The repairs are finished"),
    (news, "Storm damage", "Two oaks came down"),
    (news, "Volunteering", "Join us on Tuesdays"),
    (about, "Our history", "From quarry to garden"),
    (about, "Old price list", "No longer in use"),
]:
    add(parent, StandardPage(title=title, summary=summary))
for i, title in enumerate(["Snowdrop walk", "Pruning workshop", "Spring plant fair", "Bat walk", "Apple day"]):
    add(events, EventPage(title=title, date=date(2031, 2 + 2 * i, 8 + i), places=12 + 6 * i, guide_id=i % 3 + 1))
add(news, StandardPage(title="New beehives", summary="Three colonies have arrived"), live=False)
pond = add(news, StandardPage(title="Pond survey results", summary="The newts are back"), live=False)
Workflow.objects.get().start(pond, User.objects.get(username="tom"))

for old, title in [("/cafe", "Tea room"), ("/directions", "Getting here"), ("/whats-on", "Events"), ("/summer-offer", "Tickets and prices")]:
    Redirect.add_redirect(old, Page.objects.get(title=title))

client = Client()
client.force_login(maya)
print("sessionid", client.cookies["sessionid"].value)
