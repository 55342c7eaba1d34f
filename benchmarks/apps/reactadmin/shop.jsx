import jsonServerProvider from "ra-data-json-server";
import {
  Admin, BooleanField, BooleanInput, BulkDeleteButton, Create, Datagrid, DateField, DateInput, Edit, EditButton, EmailField,
  List, NumberField, NumberInput, ReferenceField, ReferenceInput, Resource, SearchInput, SelectInput, Show, SimpleForm,
  SimpleShowLayout, TextField, TextInput, required,
} from "react-admin";
import { createRoot } from "react-dom/client";

const STATUSES = ["ordered", "shipped", "delivered", "cancelled"].map((id) => ({ id, name: id }));
const search = <SearchInput source="q" alwaysOn />;

// The server sets the cookie, because the suite saves a signed-in user as cookies alone.
const post = (path, body) => fetch(path, { method: "POST", body: JSON.stringify(body) });
const authProvider = {
  async login(form) {
    if (!(await post("/login", form)).ok) throw new Error("Wrong username or password");
  },
  async logout() {
    await post("/logout", {});
  },
  async checkAuth() {
    if (!(await fetch("/me")).ok) throw new Error("Please sign in");
  },
  async checkError() {},
  getIdentity: async () => ({ id: "maya", fullName: "Maya" }),
};

// An undoable change reaches the server seconds after the page shows it, which is too late for the check.
const AT_ONCE = { mutationMode: "pessimistic" };

/** A resource's four pages. `details` are fields that the list leaves out. */
const pages = ({ filters, fields, details, inputs }) => ({
  list: <List filters={filters}><Datagrid bulkActionButtons={<BulkDeleteButton {...AT_ONCE} />}>{fields}<EditButton /></Datagrid></List>,
  show: <Show><SimpleShowLayout>{fields}{details}</SimpleShowLayout></Show>,
  edit: <Edit {...AT_ONCE}><SimpleForm>{inputs}</SimpleForm></Edit>,
  create: <Create redirect="list"><SimpleForm>{inputs}</SimpleForm></Create>,
});

const name = <TextInput source="name" validate={required()} />;
const category = <ReferenceInput source="category_id" reference="categories" />;
const customer = <ReferenceInput source="customer_id" reference="customers" />;

const products = pages({
  filters: [search, category, <BooleanInput source="on_sale" />],
  fields: [
    <TextField source="name" />,
    <ReferenceField source="category_id" reference="categories" />,
    <NumberField source="price" options={{ style: "currency", currency: "USD" }} />,
    <NumberField source="stock" />,
    <BooleanField source="on_sale" />,
  ],
  inputs: [name, category, <NumberInput source="price" />, <NumberInput source="stock" />, <BooleanInput source="on_sale" />],
});

const categories = pages({ fields: <TextField source="name" />, inputs: name });

const customers = pages({
  filters: [search, <TextInput source="city" />],
  fields: [<TextField source="name" />, <EmailField source="email" />, <TextField source="city" />, <BooleanField source="newsletter" />],
  inputs: [name, <TextInput source="email" />, <TextInput source="city" />, <BooleanInput source="newsletter" />],
});

const orders = pages({
  filters: [search, <SelectInput source="status" choices={STATUSES} />, customer],
  fields: [
    <TextField source="reference" />,
    <ReferenceField source="customer_id" reference="customers" />,
    <DateField source="date" />,
    <TextField source="status" />,
  ],
  details: <TextField source="notes" />,
  inputs: [
    <TextInput source="reference" validate={required()} />,
    customer,
    <DateInput source="date" />,
    <SelectInput source="status" choices={STATUSES} defaultValue="ordered" />,
    <TextInput source="notes" multiline />,
  ],
});

createRoot(document.getElementById("root")).render(
  <Admin dataProvider={jsonServerProvider("/api")} authProvider={authProvider} requireAuth disableTelemetry>
    <Resource name="products" {...products} />
    <Resource name="categories" {...categories} />
    <Resource name="customers" {...customers} />
    <Resource name="orders" {...orders} recordRepresentation="reference" />
  </Admin>,
);
