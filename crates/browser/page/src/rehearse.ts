// The first reading in a process takes several times as long as later ones, since it compiles the reader and loads fonts.
// So a blank tab reads a sample while its first page is on the way.
import { encode } from "./screen";
import { read } from "./see/read";

const SAMPLE = `<nav aria-label="Main"><ul><li><a href="#a">Home</a></ul></nav><main><h1>Title</h1>
<form><label>Name <input name="n"></label><select><option>One</select><input type="checkbox"><button>Save</button></form>
<table><tr><th>A<th>B<tr><td>Text<td><button>Open</button></table><p role="status">Ready</p></main>`;

export function rehearse(): void {
  const { body } = document;
  if (window !== top || location.href !== "about:blank" || body?.childNodes.length !== 0) return;
  body.innerHTML = SAMPLE;
  try {
    encode(read(["title"], undefined).reading);
  } finally {
    body.replaceChildren();
  }
}
