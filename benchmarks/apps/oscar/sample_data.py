import os
from datetime import datetime, timedelta, timezone
from decimal import Decimal

from django.contrib.auth.models import User
from django.test import Client
from oscar.apps.address.models import Country
from oscar.apps.basket.models import Basket
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product, ProductClass
from oscar.apps.offer.models import Benefit, Condition, ConditionalOffer, Range
from oscar.apps.order.models import ShippingAddress
from oscar.apps.partner.models import Partner
from oscar.apps.partner.strategy import Default
from oscar.apps.voucher.models import Voucher
from oscar.test.factories import create_order

PRODUCTS = """Copper Kettle, Cast Iron Skillet, Bread Knife, Pepper Mill, Salad Bowl, Garlic Press, Rolling Pin, Milk Jug,
    Stock Pot, Paring Knife, Cheese Grater, Butter Dish, Oak Chopping Board, Measuring Cups, Egg Timer, Tea Strainer,
    Roasting Tin, Pizza Stone, Lemon Squeezer, Serving Platter, Steel Wok, Cake Stand, Potato Masher, Salad Spinner"""
CUSTOMERS = ["Lena Sample", "Omar Example", "Priya Demo", "Sam Specimen", "Greta Mock", "Ivo Tester", "Nora Draft"]
CITIES = ["Leeds", "York", "Bath", "Hull", "Derby", "Exeter", "Ely"]
VOUCHERS = {"Welcome gift": "WELCOME10", "Spring sale": "SPRING25", "Staff discount": "STAFF15", "Newsletter thanks": "NEWS5"}
START = datetime(2025, 3, 1, 9, tzinfo=timezone.utc)

maya = User.objects.create_superuser("maya", "maya@example.com", os.environ["PASSWORD"])
customers = [
    User.objects.create_user(first.lower(), f"{first.lower()}@example.com", first_name=first, last_name=last)
    for first, last in map(str.split, CUSTOMERS)
]
country = Country.objects.create(iso_3166_1_a2="GB", printable_name="United Kingdom", is_shipping_country=True)
partners = [Partner.objects.create(name=name) for name in ["Northern Metalworks", "Harbour Ceramics", "Greenwood Supplies"]]
for i, partner in enumerate(partners):
    partner.addresses.create(line1=f"{1 + i} Quay Road", line4=CITIES[i], postcode="AB1 2CD", country=country)
categories = [create_from_breadcrumbs(name) for name in ["Cookware", "Utensils", "Tableware"]]
kitchenware = ProductClass.objects.create(name="Kitchenware")

products = []
for i, title in enumerate(PRODUCTS.split(",")):
    product = Product.objects.create(title=title.strip(), upc=str(50101 + i), product_class=kitchenware)
    product.categories.add(categories[i % 3])
    product.stockrecords.create(partner=partners[i % 3], partner_sku=f"K-{101 + i}", price=Decimal("6.50") + i * 7 % 40, num_in_stock=30 + i)
    products.append(product)

for i, product in enumerate(products):
    customer = customers[i % 7]
    basket = Basket.objects.create()
    basket.strategy = Default()
    basket.add_product(product, 1 + i % 3)
    address = ShippingAddress.objects.create(first_name=customer.first_name, last_name=customer.last_name, country=country,
                                             line1=f"{1 + i % 7} Mill Lane", line4=CITIES[i % 7], postcode="AB1 2CD")
    create_order(str(1001 + i), basket, customer, address, status=["Pending", "Processing", "Shipped"][i % 3],
                 date_placed=START + timedelta(days=i))

everything = Range.objects.create(name="Everything", includes_all_products=True)
offer = ConditionalOffer.objects.create(
    name="Ten per cent off", offer_type=ConditionalOffer.VOUCHER,
    condition=Condition.objects.create(range=everything, type=Condition.COUNT, value=1),
    benefit=Benefit.objects.create(range=everything, type=Benefit.PERCENTAGE, value=10),
)
for name, code in VOUCHERS.items():
    Voucher.objects.create(name=name, code=code, start_datetime=START, end_datetime=START.replace(year=2040)).offers.add(offer)

client = Client()
client.force_login(maya)
print("sessionid", client.cookies["sessionid"].value)
