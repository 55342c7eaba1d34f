import AdminJSExpress from "@adminjs/express";
import * as adapter from "@adminjs/sequelize";
import AdminJS from "adminjs";
import express from "express";
import { DataTypes, Sequelize } from "sequelize";

const { BOOLEAN, ENUM, INTEGER, STRING, TEXT } = DataTypes;
const { DB, PASSWORD, PORT } = process.env;
const database = new Sequelize({ dialect: "sqlite", storage: DB, logging: false, define: { timestamps: false } });
const required = (type) => ({ type, allowNull: false });

const stations = database.define("stations", { name: required(STRING), street: STRING, docks: INTEGER, open: BOOLEAN });
const bikes = database.define("bikes", {
  name: required(STRING),
  type: ENUM("City", "Cargo", "Electric", "Mountain"),
  dailyRate: INTEGER,
  available: BOOLEAN,
});
const customers = database.define("customers", {
  name: required(STRING),
  email: required(STRING),
  phone: STRING,
  city: STRING,
  plan: ENUM("Casual", "Monthly", "Annual"),
  newsletter: BOOLEAN,
});
const rentals = database.define("rentals", {
  title: required(STRING),
  status: ENUM("Booked", "Active", "Returned", "Cancelled"),
  days: INTEGER,
  notes: TEXT,
});
bikes.belongsTo(stations);
rentals.belongsTo(customers);
rentals.belongsTo(bikes);

AdminJS.registerAdapter({ Database: adapter.Database, Resource: adapter.Resource });
const admin = new AdminJS({
  branding: { companyName: "Larkspur Bike Hire", withMadeWithLove: false },
  locale: { language: "en", availableLanguages: ["en"], translations: { en: { properties: { stationId: "Station", customerId: "Customer", bikeId: "Bike" } } } },
  resources: [customers, rentals, bikes, stations].map((resource) => ({
    resource,
    options: { navigation: null, sort: { sortBy: "id", direction: "asc" }, titleProperty: resource === rentals ? "title" : "name" },
  })),
});

const authenticate = async (email, password) => (email === "maya" && password === PASSWORD ? { email } : null);
const router = AdminJSExpress.buildAuthenticatedRouter(admin, { authenticate, cookiePassword: PASSWORD }, null, { resave: false, saveUninitialized: false });

express()
  .get("/", (request, response) => response.redirect("/admin"))
  .use("/admin", router)
  .listen(PORT, "127.0.0.1");
