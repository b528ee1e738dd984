import { declarations } from "../package/namespaces.js";
import type { XmlElement } from "../package/nodes.js";
import { parseXml } from "../package/xml.js";
import { spell } from "../view/spelling.js";

/** One element, written with the usual prefixes. `*` stands for any value. */
export function parseTemplate(xml: string): XmlElement {
  const { children } = parseXml(Buffer.from(`<template ${declarations}>${xml}</template>`)).root;
  if (children.length !== 1) throw new Error(`there are ${children.length}`);
  return children[0] as XmlElement;
}

/** Whether an element says nothing that the template does not. It may say less, but for a `w:val`. */
export function saysAtMost({ name, attributes, children, text }: XmlElement, template: XmlElement): boolean {
  const allows = (attribute: string): boolean => {
    const [value, wanted] = [attributes, template.attributes].map(({ [attribute]: given }) =>
      given === undefined ? given : spell(name, attribute, given),
    );
    return wanted === "*" || value === wanted;
  };
  return (
    name === template.name &&
    text === template.text &&
    ["w:val", ...Object.keys(attributes)].every(allows) &&
    children.every((child) => template.children.some((each) => saysAtMost(child, each)))
  );
}
