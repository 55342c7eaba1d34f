import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, start } from "../support/cli.mjs";
import { startGuestbook } from "./guestbook.mjs";

/** A guestbook, a folder that holds `content` as tasks.csv, and ways to run that file. */
export async function setUp(t, content, options) {
  const book = await startGuestbook(options);
  t.after(book.close);
  const cwd = scratch();
  const write = (name, data) => writeFileSync(join(cwd, name), data);
  write("tasks.csv", typeof content === "function" ? content(book.url) : content);
  const begin = (...flags) => start(["batch", "tasks.csv", ...book.flags, ...flags], { cwd, env: book.env });
  return { book, cwd, write, begin, batch: (...flags) => begin(...flags).ended };
}

/** Resolves once the site has been sent `name`, and fails if the batch has `ended` first. */
export const added = (book, name, ended) =>
  new Promise((done, fail) => {
    book.on("added", (got) => got === name && done());
    ended.then(({ stdout }) => fail(new Error(`The batch ended early: ${stdout}`)));
  });
