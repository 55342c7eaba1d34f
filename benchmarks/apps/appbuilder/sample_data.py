"""Fills the wholesaler's database. Every name is made up."""
import os
from datetime import date, timedelta

from wholesale import Customer, Order, Product, Supplier, app, builder, db

USERS = [("Maya", "Sample", "Admin"), ("Tom", "Example", "Sales"), ("Lena", "Demo", "Warehouse"), ("Omar", "Mock", "Sales")]

SUPPLIERS = [
    ("Cloud Ridge Estate", "India", 35),
    ("Jade Terrace", "China", 42),
    ("Meadow Herb Farm", "Wales", 6),
    ("Rift Valley Growers", "Kenya", 28),
    ("Uji Hillside", "Japan", 21),
]

PRODUCTS = [
    ("Assam Bold", "Black", 1, 14.5, 120),
    ("Breakfast Blend", "Black", 4, 9.75, 340),
    ("Chamomile", "Herbal", 3, 11.25, 64),
    ("Darjeeling First Flush", "Black", 1, 38.5, 18),
    ("Dragon Well", "Green", 2, 29.5, 42),
    ("Earl Grey", "Black", 4, 12.5, 210),
    ("Genmaicha", "Green", 5, 17.25, 55),
    ("Gunpowder", "Green", 2, 10.5, 96),
    ("Iron Goddess", "Oolong", 2, 31.75, 27),
    ("Jasmine Pearls", "Green", 2, 34.25, 33),
    ("Lemon Verbena", "Herbal", 3, 13.75, 8),
    ("Milk Oolong", "Oolong", 2, 26.5, 15),
    ("Nettle", "Herbal", 3, 7.25, 12),
    ("Peppermint", "Herbal", 3, 8.5, 150),
    ("Sencha", "Green", 5, 19.5, 73),
    ("Smoky Caravan", "Black", 2, 16.75, 47),
]

CUSTOMERS = [
    ("Anchor Cafe", "Ines Placeholder", "Bristol"),
    ("Bluebell Tearoom", "Ravi Specimen", "York"),
    ("Canal Street Deli", "Greta Mock", "Leeds"),
    ("Dovecote Hotel", "Nils Template", "Bath"),
    ("Elm Corner Shop", "Ada Outline", "Leeds"),
    ("Ferry Kiosk", "Ivo Tester", "Hull"),
    ("Granary Kitchen", "Rosa Pilot", "York"),
    ("Harbour Books", "Ben Draft", "Bristol"),
    ("Ivy House", "Cleo Dummy", "Durham"),
    ("Juniper Bistro", "Hugo Sketch", "Leeds"),
    ("Kettle and Crumb", "Wen Model", "Derby"),
    ("Lantern Theatre", "Sofia Trial", "Bath"),
    ("Mill Pond Bakery", "Yusuf Proof", "Exeter"),
    ("Orchard Pantry", "Edith Pattern", "Truro"),
]

with app.app_context():
    for first, last, role in USERS:
        name = first.lower()
        builder.sm.add_user(name, first, last, f"{name}@example.com", builder.sm.add_role(role), os.environ["PASSWORD"])
    add = db.session.add
    for name, country, lead_days in SUPPLIERS:
        add(Supplier(name=name, country=country, lead_days=lead_days))
    for name, kind, supplier, price, stock in PRODUCTS:
        add(Product(name=name, kind=kind, supplier_id=supplier, price=price, stock=stock))
    for name, contact, city in CUSTOMERS:
        email = f"{contact.split()[0].lower()}@example.com"
        add(Customer(name=name, contact=contact, email=email, city=city, on_hold=name == "Ivy House", notes=""))
    # The last two customers have no orders, so they can be deleted.
    for i in range(18):
        status = "Delivered" if i < 4 else "Packed" if i < 6 else "New"
        due = date(2031, 3, 3) + timedelta(days=3 * i)
        add(Order(reference=f"SO-{101 + i}", customer_id=i * 5 % 12 + 1, product_id=i * 7 % 16 + 1, quantity=4 + i * 11 % 37, due=due, status=status))
    db.session.commit()
