// PDF.js, as a script of its own. The driver runs it in the reader's world, and only in a frame that shows a PDF.
import { getDocument } from "unpdf/pdfjs";
import type { OpenPdf } from "./view";

const open: OpenPdf = async (data) => {
  const file = await getDocument({ data, verbosity: 0, useSystemFonts: true, disableFontFace: true }).promise;
  return {
    pages: file.numPages,
    async textOf(page) {
      const { items } = await (await file.getPage(page)).getTextContent();
      return items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
    },
  };
};

Object.defineProperty(globalThis, "jevCuOpenPdf", { value: open, configurable: true });
