import os

from flask import Flask, flash
from flask_admin import Admin
from flask_admin.actions import action
from flask_admin.contrib.sqla import ModelView
from flask_sqlalchemy import SQLAlchemy

app = Flask(__name__)
app.config.update(SECRET_KEY="sample", SQLALCHEMY_DATABASE_URI=f"sqlite:///{os.environ['DB']}")
db = SQLAlchemy(app)
animal_trait = db.Table("animal_trait", db.Column("animal_id", db.ForeignKey("animal.id")), db.Column("trait_id", db.ForeignKey("trait.id")))


class Carer(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    first_name = db.Column(db.String(40), nullable=False)
    last_name = db.Column(db.String(40), nullable=False)
    email = db.Column(db.String(80))
    phone = db.Column(db.String(20))

    def __str__(self):
        return f"{self.first_name} {self.last_name}"


class Trait(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(40), nullable=False)

    def __str__(self):
        return self.name


class Animal(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    name = db.Column(db.String(40), nullable=False)
    species = db.Column(db.Enum("cat", "dog", "rabbit"), nullable=False)
    age = db.Column(db.Integer)
    arrived = db.Column(db.Date)
    vaccinated = db.Column(db.Boolean, default=False)
    carer_id = db.Column(db.ForeignKey("carer.id"))
    carer = db.relationship(Carer)
    traits = db.relationship(Trait, secondary=animal_trait)
    notes = db.Column(db.Text)

    def __str__(self):
        return self.name


class Adoption(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    reference = db.Column(db.String(10), nullable=False)
    animal_id = db.Column(db.ForeignKey("animal.id"), nullable=False)
    animal = db.relationship(Animal)
    adopter = db.Column(db.String(80))
    fee = db.Column(db.Integer)
    status = db.Column(db.Enum("applied", "visited", "completed"), default="applied")


class Animals(ModelView):
    column_list = ["name", "species", "age", "arrived", "vaccinated", "carer"]
    column_searchable_list = ["name"]
    column_filters = ["species", "age", "vaccinated"]
    can_view_details = can_set_page_size = True


class Carers(ModelView):
    column_searchable_list = ["first_name", "last_name"]
    create_modal = edit_modal = True


class Adoptions(ModelView):
    column_list = ["reference", "animal", "adopter", "fee", "status"]
    column_editable_list = ["fee"]
    column_filters = ["status"]
    form_ajax_refs = {"animal": {"fields": ["name"]}}

    @action("visited", "Mark as visited", "Mark the selected adoptions as visited?")
    def visited(self, ids):
        Adoption.query.filter(Adoption.id.in_(ids)).update({"status": "visited"})
        db.session.commit()
        flash(f"Marked as visited: {len(ids)}", "success")


admin = Admin(app, name="Meadow Shelter")
admin.add_view(Animals(Animal, db))
admin.add_view(Adoptions(Adoption, db))
admin.add_view(Carers(Carer, db, category="Setup"))
admin.add_view(ModelView(Trait, db, category="Setup"))
