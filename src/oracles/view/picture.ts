// What a drawing does to its picture, other than show it.
import type { Element } from "./element.js";

export const alterations = ["hiding", "cropping", "rotation"] as const;
export type Alteration = (typeof alterations)[number];

const byAttribute: Readonly<Record<string, Alteration>> = {
  hidden: "hiding",
  rot: "rotation",
  flipH: "rotation",
  flipV: "rotation",
};

export function alterationsOf({ name, attributes, children }: Element): Alteration[] {
  const own = Object.entries(attributes).flatMap(([key, value]): Alteration | Alteration[] => {
    if (value === "0" || value === "false") return [];
    return name === "a:srcRect" || name === "a:fillRect" ? "cropping" : (byAttribute[key] ?? []);
  });
  return name === "a:extLst" ? [] : [...own, ...children.flatMap(alterationsOf)];
}
