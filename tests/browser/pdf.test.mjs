// PDFs that the browser shows in its own viewer.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const downloads = mkdtempSync(join(tmpdir(), "jev-cu-pdf-"));
const bench = useBrowser({ downloads });
after(() => rmSync(downloads, { recursive: true }));

/** A PDF with one line on each page. */
function pdfOf(lines) {
  const kids = lines.map((_, at) => `${4 + 2 * at} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${kids}]/Count ${lines.length}/MediaBox[0 0 400 200]/Resources<</Font<</F 3 0 R>>>>>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
    ...lines.flatMap((line, at) => {
      const drawing = `BT /F 12 Tf 20 100 Td (${line}) Tj ET`;
      return [`<</Type/Page/Parent 2 0 R/Contents ${5 + 2 * at} 0 R>>`, `<</Length ${drawing.length}>>stream\n${drawing}\nendstream`];
    }),
  ];
  return `%PDF-1.4\n${objects.map((object, at) => `${at + 1} 0 obj ${object} endobj\n`).join("")}trailer<</Root 1 0 R>>\n%%EOF`;
}

const serve = (path, text) => bench.pages.add({ path, text, headers: { "content-type": "application/pdf" } });

test("a PDF gives its text some pages at a time, and can be saved", async () => {
  const file = pdfOf(Array.from({ length: 23 }, (_, at) => `Clause ${at + 1}`));
  const { driver } = bench;
  await driver.open(serve("/lease.pdf", file));
  assert.match(driver.screen.text, /^Clause 1\nClause 2\n.*Clause 20$/s);
  await driver.scroll("down");
  assert.deepEqual([driver.screen.text, driver.screen.scroll.down], ["Clause 21\nClause 22\nClause 23", false]);
  await driver.click("Download PDF");
  assert.equal(readFileSync(driver.screen.downloads[0], "utf8"), file);
});

test("a PDF in a frame is read in its place, and a damaged one is named as such", async () => {
  const driver = await bench.open(`<h1>Bill</h1><iframe src="${serve("/bill.pdf", pdfOf(["Due 12.50"]))}"></iframe>`);
  assert.equal(driver.screen.text, "Bill\nDue 12.50");
  await driver.open(serve("/torn.pdf", "%PDF-1.4 torn"));
  assert.match(driver.screen.leftOut.join(), /damaged/);
});
