from datetime import date, timedelta

from shelter import Adoption, Animal, Carer, Trait, app, db

NAMES = """Biscuit Clover Dash Ember Fudge Ginger Hazel Inky Jasper Kiwi Luna Maple Nutmeg Olive Pepper Quill Rusty Sage
Toffee Umber Velvet Willow Yoyo Ziggy""".split()

with app.app_context():
    db.create_all()
    people = [("Ada", "Sample"), ("Ben", "Example"), ("Cleo", "Demo")]
    carers = [Carer(first_name=first, last_name=last, email=f"{first.lower()}@example.com") for first, last in people]
    traits = [Trait(name=name) for name in ["Calm", "Playful", "Shy"]]
    db.session.add_all(carers + traits)
    db.session.flush()
    for i, name in enumerate(NAMES):
        animal = Animal(id=i + 1, name=name, species=["cat", "dog", "rabbit"][i % 3], age=1 + i * 5 % 12, vaccinated=i % 2 == 0)
        animal.arrived, animal.carer, animal.traits = date(2025, 1, 6) + timedelta(9 * i), carers[i % 3], [traits[i % 3]]
        db.session.add(animal)
    for i, adopter in enumerate(["Dev Mock", "Elin Draft", "Farid Tester", "Gwen Model", "Hugo Pilot"]):
        status = "completed" if i == 4 else "applied"
        db.session.add(Adoption(reference=f"AD-{31 + i}", animal_id=1 + 2 * i, adopter=adopter, fee=40 + 10 * i, status=status))
    db.session.commit()
