// Answers and typed rows through the package.
import "./support/isolate.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { extract, runTask, toCsv } from "jev-cu";
import { site, table } from "../data/support.mjs";

const shop = await site(({ search }) =>
  search
    ? table(["Title", "Price", "Added"], [["=Jam", "", "2 May 2021"]])
    : `${table(["Title", "Price", "Added"], [["Tea", "$1,200.50", "March 14, 1960"]])}<a href="?2">Next</a>`);

test("extract reads every page as typed rows, which toCsv writes", async () => {
  const { status, message, data, sources } = await extract({ url: shop.url, fields: { title: "text", price: "number", added: "date" }, pages: "all" });
  assert.equal(status, "done", message);
  assert.deepEqual(data, [{ title: "Tea", price: 1200.5, added: "1960-03-14" }, { title: "=Jam", price: null, added: "2021-05-02" }]);
  assert.equal(sources[0].texts.price, "$1,200.50");
  assert.equal(toCsv(data), "title,price,added\r\nTea,1200.5,1960-03-14\r\n'=Jam,,2021-05-02\r\n");
});

test("a goal that asks has an answer", async () => {
  const { answer, message } = await runTask({ url: shop.url, goal: "How much is Tea?", dryRun: false });
  assert.equal(answer?.text, "$1,200.50", message);
});

test("fields that cannot be used are refused", async () => {
  await assert.rejects(extract({ url: shop.url, fields: "title" }), /must be a list/);
  await assert.rejects(extract({ url: shop.url, fields: { price: "money" } }), /no kind of field/);
});
