// node examples/nursery.mjs [PORT]
// A plant nursery's stock list, for docs/guide.md. It keeps its data in memory, so a restart undoes every change.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** @typedef {{ name: string, bed: string, price: string, stock: string }} Plant */
/** @typedef {{ status?: number, title: string, body: string } | { notice: string }} Reply */

const PAGE_SIZE = 8;
const SAMPLE = `Aster,North,4.10,32 Basil,Greenhouse,2.40,80 Camellia,North,18.00,6 Dahlia,South,6.75,21
  Fennel,South,2.90,44 Foxglove,North,5.30,0 Heather,North,3.60,57 Lavender,South,4.80,38
  Marigold,South,1.95,120 Rosemary,Greenhouse,3.90,26 Sage,Greenhouse,3.20,19 Wisteria,South,24.50,4`;

/** @type {Map<number, Plant>} */
const plants = new Map(
  SAMPLE.split(/\s+/).map((line, at) => {
    const [name = "", bed = "", price = "", stock = ""] = line.split(",");
    return [at + 1, { name, bed, price, stock }];
  }),
);

/** @param {string} value */
const escaped = (value) => value.replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {URLSearchParams} query @returns {Reply} */
function list(query) {
  const [search, page] = [query.get("q") ?? "", Number(query.get("page")) || 1];
  const found = [...plants].filter(([, { name }]) => name.toLowerCase().includes(search.toLowerCase()));
  const rows = found
    .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    .map(([id, { name, bed, price, stock }]) => `<tr><td><a href="/plants/${id}">${name}</a><td>${bed}<td>${price}<td>${stock}`);
  const link = (/** @type {string} */ name, /** @type {number} */ to) => `<a href="/?q=${encodeURIComponent(search)}&page=${to}">${name}</a>`;
  const table = `<table><thead><tr><th>Name<th>Bed<th>Price<th>Stock<tbody>${rows.join("")}</table>`;
  return {
    title: "Plants",
    body: `<form role="search"><input type="search" name="q" aria-label="Search plants" value="${escaped(search)}"> <button>Search</button></form>
      ${rows.length ? table : "<p>No plants found.</p>"}
      <nav aria-label="Pages">${page > 1 ? link("Previous", page - 1) : ""} ${found.length > page * PAGE_SIZE ? link("Next", page + 1) : ""}</nav>`,
  };
}

/** @param {number} id @param {Plant} plant @returns {Reply} */
function form(id, { name, price, stock }, problem = "") {
  return {
    status: problem ? 422 : 200,
    title: name,
    body: `${problem && `<p role="alert" class="error">${problem}</p>`}<form method="post">
      <p><label>Price <input name="price" value="${escaped(price)}"></label>
      <p><label>Stock <input name="stock" value="${escaped(stock)}"></label>
      <p><button>Save</button></form>
      <form method="post" action="/plants/${id}/delete"><p><button>Delete</button></form>`,
  };
}

/** @param {number} id @param {Plant} plant @param {URLSearchParams} fields @returns {Reply} */
function save(id, plant, fields) {
  const edited = { ...plant, price: fields.get("price") ?? "", stock: fields.get("stock") ?? "" };
  if (!/^\d+(\.\d\d?)?$/.test(edited.price)) return form(id, edited, "The price must be a number, such as 4.50.");
  if (!/^\d+$/.test(edited.stock)) return form(id, edited, "The stock must be a whole number.");
  plants.set(id, edited);
  return { notice: `${plant.name} was saved.` };
}

/** @param {URL} url @param {URLSearchParams | undefined} posted @returns {Reply} */
function route({ pathname, searchParams }, posted) {
  if (pathname === "/") return list(searchParams);
  const [, number, deletes] = /^\/plants\/(\d+)(\/delete)?$/.exec(pathname) ?? [];
  const [id, plant] = [Number(number), plants.get(Number(number))];
  if (!plant) return { status: 404, title: "Not found", body: "" };
  if (!posted) return form(id, plant);
  if (!deletes) return save(id, plant, posted);
  plants.delete(id);
  return { notice: `${plant.name} was deleted.` };
}

const server = createServer(async (request, response) => {
  const url = new URL(`http://nursery${request.url}`);
  const reply = route(url, request.method === "POST" ? new URLSearchParams(await text(request).catch(() => "")) : undefined);
  if ("notice" in reply) return response.writeHead(303, { location: `/?notice=${encodeURIComponent(reply.notice)}` }).end();
  const notice = escaped(url.searchParams.get("notice") ?? "");
  response.writeHead(reply.status ?? 200, { "content-type": "text/html; charset=utf-8" });
  return response.end(`<!doctype html><html lang="en"><title>${reply.title} · Nursery</title>
    <style>body { font: 16px system-ui; margin: 2rem } th, td { padding: .3rem 2rem .3rem 0; text-align: left }</style>
    <header><a href="/">Nursery</a></header>
    <main><h1>${reply.title}</h1>${notice && `<p role="status" class="success">${notice}</p>`}${reply.body}</main>`);
});
server.listen(Number(process.argv[2] ?? 4180), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The nursery is at http://127.0.0.1:${port}`);
});
