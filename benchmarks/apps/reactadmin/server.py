"""Serves the bundle, and the database in the dialect that ra-data-json-server speaks."""
import json
import os
import sqlite3
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

PAGE = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Garden shop</title><body style="margin:0"><div id="root"></div><script src="/shop.js"></script>'
TABLES = ("categories", "products", "customers", "orders")
sqlite3.register_converter("boolean", lambda value: value == b"1")


def fits(row, field, wanted):
    if field == "q":
        return any(wanted[0].lower() in value.lower() for value in row.values() if isinstance(value, str))
    return field.startswith("_") or str(row.get(field)).lower() in map(str.lower, wanted)


class Handler(BaseHTTPRequestHandler):
    def send(self, body, kind="application/json", status=200, headers=()):
        self.send_response(status)
        for header in {"Content-Type": kind, **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def answer(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if url.path == "/":
            return self.send(PAGE, "text/html")
        if url.path == "/shop.js":
            return self.send(Path(os.environ["DATA"], "shop.js").read_bytes(), "text/javascript")
        if url.path == "/login" and body == {"username": "maya", "password": os.environ["PASSWORD"]}:
            return self.send({}, headers={"Set-Cookie": "user=maya; HttpOnly"})
        if url.path == "/logout":
            return self.send({}, headers={"Set-Cookie": "user=; Max-Age=0"})
        if url.path == "/login" or "user=maya" not in self.headers.get("Cookie", ""):
            return self.send({}, status=401)
        if url.path == "/me":
            return self.send({})
        table, _, key = url.path.removeprefix("/api/").partition("/")
        if table not in TABLES:
            return self.send({}, status=404)
        with closing(sqlite3.connect(os.environ["DB"], detect_types=sqlite3.PARSE_DECLTYPES, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            if self.command == "POST":
                key = db.execute(f"insert into {table} default values").lastrowid
            if key:
                self.record(db, table, key, body)
            else:
                self.listing(db, table, parse_qs(url.query))

    def record(self, db, table, key, values):
        read = lambda: dict(db.execute(f"select * from {table} where id = ?", [key]).fetchone() or {})
        for column in read().keys() & values.keys() - {"id"}:
            db.execute(f"update {table} set {column} = ? where id = ?", [values[column], key])
        row = read()
        if self.command == "DELETE":
            db.execute(f"delete from {table} where id = ?", [key])
        self.send(row, status=200 if row else 404)

    def listing(self, db, table, query):
        option = lambda name, default: query.get(name, [default])[0]
        rows = [row for row in map(dict, db.execute(f"select * from {table}")) if all(fits(row, *pair) for pair in query.items())]
        field = option("_sort", "id")
        rows.sort(key=lambda row: (row.get(field) is None, row.get(field)), reverse=option("_order", "") == "DESC")
        self.send(rows[int(option("_start", 0)):int(option("_end", len(rows)))], headers={"X-Total-Count": len(rows)})

    do_GET = do_POST = do_PUT = do_DELETE = answer


ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
