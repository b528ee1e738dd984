// The reference engine, but for files with a section property that LibreOffice always writes and the model never does.
import { referenceEngine as reference } from "../../src/engines/reference/reference.js";
import { mainOf, misspell, spoiling } from "./broken-engines.js";

export default {
  ...reference,
  name: "provincial",
  apply: async (input, request) =>
    ((await mainOf(input)).xml.includes("<w:formProt") ? spoiling("apply", misspell) : reference).apply(input, request),
};
