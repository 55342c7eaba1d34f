// A look waits for what arrives by WebSocket or server-sent events.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
/** Longer than any timer that a look waits for after a visible effect. */
const DELAY_MS = 420;
const [streams, sockets] = [new Set(), new Set()];
let origin;

const server = createServer((request, response) => {
  const later = (text) => setTimeout(() => streams.forEach((stream) => stream.write(`data: ${text}\n\n`)), DELAY_MS);
  response.setHeader("access-control-allow-origin", "*");
  if (request.method === "POST") return later("saved"), response.end();
  streams.add(response.writeHead(200, { "content-type": "text/event-stream" }));
  response.write(request.url === "/ready" ? "data: ready\n\n" : ":\n\n");
  if (request.url === "/report") later("report");
}).on("upgrade", (request, socket) => {
  const accept = createHash("sha1").update(`${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
  socket.write(`HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
  const send = (text) => socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)]));
  sockets.add(socket.on("error", () => {}).on("data", () => setTimeout(send, DELAY_MS, "answer")));
  send("ready");
});

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `127.0.0.1:${server.address().port}`;
});
after(() => {
  sockets.forEach((socket) => socket.destroy());
  server.closeAllConnections();
  server.close();
});

async function textAfter(start, onClick) {
  const driver = await bench.open(`<script>const show = ({ data }) => document.body.append(data + " "); ${start}</script>
    <button onclick="this.disabled = true; ${onClick}">Go</button>`);
  for (let waits = 0; start && waits < 5 && !driver.screen.text.includes("ready"); waits++) await driver.step({ kind: "wait" });
  await driver.click("Go");
  return driver.screen.text;
}

test("the answer to a WebSocket message", async () => {
  assert.match(await textAfter(`const socket = new WebSocket("ws://${origin}"); socket.onmessage = show`, "socket.send('ask')"), /answer/);
});

test("the first event of a stream that the action opened", async () => {
  assert.match(await textAfter("", `new EventSource('http://${origin}/report').onmessage = show`), /report/);
});

test("an event that follows the answer to a write", async () => {
  const start = `new EventSource("http://${origin}/ready").onmessage = show`;
  assert.match(await textAfter(start, `fetch('http://${origin}/notes', { method: 'POST' })`), /saved/);
});
