"""Fills Kiwi TCMS, and prints Maya's session cookie."""
import os

from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from django.test import Client
from tcms.bugs.models import Bug
from tcms.management.models import Build, Classification, Priority, Product, Tag, Version
from tcms.testcases.models import TestCase, TestCaseStatus
from tcms.testplans.models import PlanType, TestPlan
from tcms.testruns.models import TestRun

PLANS = {
    ("Checkout regression", "Web Shop"): [
        "Pay with a credit card", "Pay with a gift voucher", "Apply a discount code", "Change the delivery address",
        "Remove an item from the basket", "Download the invoice",
    ],
    ("Account basics", "Web Shop"): [
        "Register a new customer", "Reset a forgotten password", "Lock out after five attempts", "Join the newsletter",
        "Upload a profile picture", "Order by fax",
    ],
    ("Mobile smoke", "Pocket App"): [
        "Launch in flight mode", "Scan a barcode", "Receive a push notification", "Switch to dark mode",
        "Rotate the screen", "Unlock with a fingerprint", "Share a wish list", "Find the nearest store",
    ],
    ("Old prototype checks", "Pocket App"): [],
}
BUGS = [
    ("Voucher balance goes negative", "Web Shop", "omar", True),
    ("Invoice shows the wrong currency", "Web Shop", "priya", True),
    ("Camera freezes after a scan", "Pocket App", "tom", True),
    ("Reset link expires too early", "Web Shop", "maya", False),
]

Site.objects.update(domain=f"127.0.0.1:{os.environ['PORT']}")
maya = User.objects.create_superuser("maya", "maya@example.com", os.environ["PASSWORD"], first_name="Maya", last_name="Lind")
users = {name: User.objects.create_user(name, f"{name}@example.com") for name in ("omar", "priya", "tom")} | {"maya": maya}
retail = Classification.objects.create(name="Retail")
builds = {}
for name, version in ("Web Shop", "2.0"), ("Pocket App", "1.4"):
    product = Product.objects.create(name=name, classification=retail)
    builds[name] = Build.objects.create(name="nightly", version=Version.objects.create(product=product, value=version))

number = 0
for (name, product_name), summaries in PLANS.items():
    build = builds[product_name]
    product = build.version.product
    plan = TestPlan.objects.create(
        name=name, product=product, product_version=build.version, author=maya, type=PlanType.objects.get(name="Function"),
        text="Run before each release.",
    )
    if not summaries:
        continue
    run = TestRun.objects.create(summary=f"{name}, week {40 + plan.pk}", plan=plan, build=build, manager=maya)
    for summary in summaries:
        number += 1
        case = TestCase.objects.create(
            summary=summary, text="Follow the steps and note what happens.", category=product.category.first(),
            case_status=TestCaseStatus.objects.get(name="PROPOSED" if number in (11, 12, 19) else "CONFIRMED"),
            priority=Priority.objects.get(value=f"P{number % 3 + 1}"), is_automated=number in (1, 7, 16),
            author=users["priya" if number in (4, 9, 18) else "maya"], default_tester=users["tom" if number % 2 else "omar"],
        )
        plan.add_case(case)
        if case.case_status.is_confirmed:
            run.create_execution(case=case, assignee=case.default_tester)
TestCase.objects.get(pk=2).add_tag(Tag.objects.create(name="payments"))

for summary, product_name, assignee, is_open in BUGS:
    build = builds[product_name]
    Bug.objects.create(
        summary=summary, status=is_open, reporter=maya, assignee=users[assignee],
        product=build.version.product, version=build.version, build=build,
    )

client = Client()
client.force_login(maya, "django.contrib.auth.backends.ModelBackend")
print("sessionid", client.cookies["sessionid"].value)
