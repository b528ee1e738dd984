// The standard's own schemas, as a second opinion on the grammar.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { XmlBufferInputProvider, XmlDocument, XsdValidator, xmlRegisterInputProvider } from "libxml2-wasm";
import { documents } from "./documents.js";

const folder = resolve(process.env.LAWS_SCHEMAS ?? join(documents, "..", "ecma-376"));
const xsd = 'xmlns="http://www.w3.org/2001/XMLSchema"';

export function lacksSchemas() {
  if (existsSync(join(folder, "wml.xsd"))) return false;
  const message = `The Transitional schemas of ECMA-376 are not in ${folder}. Set LAWS_SCHEMAS to their folder.`;
  if (process.env.CI) throw new Error(message);
  process.stderr.write(`SKIPPED: ${message}\n`);
  return true;
}

/** A function from the XML of a part to what the schemas have against it. */
export function schemaValidator() {
  const xml = "http://www.w3.org/XML/1998/namespace";
  const texts = Object.fromEntries(
    readdirSync(folder).map((name) => [
      name,
      readFileSync(join(folder, name), "utf8").replace(`namespace="${xml}"`, '$& schemaLocation="own-xml.xsd"'),
    ]),
  );
  // The text's schema takes any drawing, unless those of pictures and VML are loaded beside it.
  const imports = ["wml.xsd", "dml-picture.xsd", "vml-main.xsd"].map(
    (name) => `<import namespace="${/targetNamespace="(.*?)"/.exec(texts[name])[1]}" schemaLocation="${name}"/>`,
  );
  texts["own-xml.xsd"] = `<schema ${xsd} targetNamespace="${xml}"><attribute name="space" type="string"/></schema>`;
  xmlRegisterInputProvider(
    new XmlBufferInputProvider(
      Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)])),
    ),
  );
  const schema = XmlDocument.fromString(`<schema ${xsd}>${imports.join("")}</schema>`, { url: "all.xsd" });
  const validator = XsdValidator.fromDoc(schema);
  return (part) => {
    const document = XmlDocument.fromString(part);
    try {
      // The closure keeps the schema alive for as long as its validator.
      if (schema) validator.validate(document);
      return [];
    } catch (error) {
      return error.details.map(({ message }) => message.replace(/\{.*?\}/g, "").trim());
    } finally {
      document.dispose();
    }
  };
}
