// Mends what wasm2js and wasm-bindgen write, so that the two work together as plain JavaScript.
import { fail } from "./run.mjs";

/** @param {string} code @param {RegExp | string} pattern @param {string} replacement */
function mend(code, pattern, replacement) {
  const mended = code.replace(pattern, replacement);
  return mended === code ? fail(`The generated code no longer holds ${pattern}. Update scripts/lib/translated.mjs.`) : mended;
}

/** @param {string} code what wasm2js wrote */
export function mendTranslation(code) {
  // It copies the whole memory for every 64 kB that Rust asks for. Doubling keeps a large input linear.
  code = mend(code, /var buffer = new ArrayBuffer\((\d+)\);/, "var pages = $1 >> 16, buffer = new ArrayBuffer($1 + (4 << 20));");
  code = mend(code, "return buffer.byteLength >> 16;", "return pages;");
  code = mend(
    code,
    /if \(\(oldPages < newPages\) && \(newPages < 65536\)\) \{\s+var newBuffer = new ArrayBuffer\(newPages << 16\);/,
    `if (newPages >= 16384) return -1;
     pages = newPages;
     if (newPages << 16 > buffer.byteLength) {
       var newBuffer = new ArrayBuffer(newPages << 17);`,
  );
  // Its own decoder is a loop that runs cold, in every import.
  code = mend(
    code,
    /(function base64DecodeToExistingUint8Array\(uint8Array, offset, b64\) \{).*?return uint8Array;/s,
    '$1 uint8Array.set(Buffer.from(b64, "base64"), offset);',
  );
  // The shift already makes an integer. Without these the file is a tenth smaller, and loads that much sooner.
  return mend(code, /(HEAP\w+)\[\(([$\w]+ \+ [-$\w]+) \| 0\) >> /g, "$1[$2 >> ");
}

/** @param {string} code the glue that wasm-bindgen wrote */
export function mendGlue(code) {
  // It expects a memory that grew to leave its old buffer detached, as only real WebAssembly does.
  return mend(code, /(cached\w+Memory0) === null \|\| .*\) \{$/gm, "$1?.buffer !== wasm.memory.buffer) {");
}
