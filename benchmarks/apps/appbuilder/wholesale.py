"""A tea wholesaler's back office, made of Flask-AppBuilder's stock views."""
import os
from datetime import timedelta

from flask import Flask, flash, redirect
from flask_appbuilder import AppBuilder, Model, ModelView, action
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, Enum, Float, ForeignKey, Integer, String, Text
from sqlalchemy.orm import relationship

app = Flask(__name__)
app.config.update(
    APP_NAME="Leaf Wholesale",
    SECRET_KEY="for sample data only",
    SQLALCHEMY_DATABASE_URI="sqlite:///" + os.environ["DB"],
    # The saved sign-in must last as long as the sample data does.
    PERMANENT_SESSION_LIFETIME=timedelta(days=3650),
    WTF_CSRF_TIME_LIMIT=None,
    RATELIMIT_ENABLED=False,
)
db = SQLA(app)


class Supplier(Model):
    __tablename__ = "supplier"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), unique=True, nullable=False)
    country = Column(String(40))
    lead_days = Column(Integer)

    def __repr__(self):
        return self.name


class Product(Model):
    __tablename__ = "product"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), unique=True, nullable=False)
    kind = Column(Enum("Black", "Green", "Herbal", "Oolong"), nullable=False)
    supplier_id = Column(ForeignKey("supplier.id"), nullable=False)
    supplier = relationship(Supplier)
    price = Column(Float, nullable=False)
    stock = Column(Integer, default=0)
    discontinued = Column(Boolean, default=False)

    def __repr__(self):
        return self.name


class Customer(Model):
    __tablename__ = "customer"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), unique=True, nullable=False)
    contact = Column(String(80))
    email = Column(String(80))
    city = Column(String(40))
    on_hold = Column(Boolean, default=False)
    notes = Column(Text)

    def __repr__(self):
        return self.name


class Order(Model):
    __tablename__ = "sales_order"
    id = Column(Integer, primary_key=True)
    reference = Column(String(20), unique=True, nullable=False)
    customer_id = Column(ForeignKey("customer.id"), nullable=False)
    customer = relationship(Customer)
    product_id = Column(ForeignKey("product.id"), nullable=False)
    product = relationship(Product)
    quantity = Column(Integer, nullable=False)
    due = Column(Date)
    status = Column(Enum("New", "Packed", "Delivered"), nullable=False, default="New")

    def __repr__(self):
        return self.reference


class OfficeView(ModelView):
    # Short pages make the sample lists span several.
    page_size = 10
    base_order = ("name", "asc")

    def set_on_all(self, items, **values):
        for item in items if isinstance(items, list) else [items]:
            for column, value in values.items():
                setattr(item, column, value)
            self.datamodel.edit(item)
        flash("Records updated", "success")
        self.update_redirect()
        return redirect(self.get_redirect())


class OrderView(OfficeView):
    datamodel = SQLAInterface(Order)
    route_base = "/orders"
    base_order = ("reference", "asc")
    list_columns = show_columns = add_columns = edit_columns = ["reference", "customer", "product", "quantity", "due", "status"]

    @action("packed", "Mark as packed", "Mark these orders as packed?", "fa-box", single=False)
    def packed(self, items):
        return self.set_on_all(items, status="Packed")


class ProductView(OfficeView):
    datamodel = SQLAInterface(Product)
    route_base = "/products"
    list_columns = show_columns = add_columns = edit_columns = ["name", "kind", "supplier", "price", "stock", "discontinued"]

    @action("discontinue", "Discontinue", "Discontinue these products?", "fa-ban", single=False)
    def discontinue(self, items):
        return self.set_on_all(items, discontinued=True)


class CustomerView(OfficeView):
    datamodel = SQLAInterface(Customer)
    route_base = "/customers"
    related_views = [OrderView]
    list_columns = ["name", "contact", "city", "on_hold"]
    show_columns = add_columns = edit_columns = ["name", "contact", "email", "city", "on_hold", "notes"]


class SupplierView(OfficeView):
    datamodel = SQLAInterface(Supplier)
    route_base = "/suppliers"
    related_views = [ProductView]
    list_columns = show_columns = add_columns = edit_columns = ["name", "country", "lead_days"]


with app.app_context():
    builder = AppBuilder(app, db.session)
    Model.metadata.create_all(db.engine)
    builder.add_view(CustomerView, "Customers", icon="fa-address-book", category="Sales")
    builder.add_view(OrderView, "Orders", icon="fa-receipt", category="Sales")
    builder.add_view(ProductView, "Products", icon="fa-leaf", category="Catalogue")
    builder.add_view(SupplierView, "Suppliers", icon="fa-truck", category="Catalogue")
