// The reference engine, declaring what a typical small engine does.
import { referenceEngine } from "../../dist/engines/reference/reference.js";

export const name = "three-kinds";
export const capabilities = {
  edits: ["insert-text", "delete-text", "replace-text"],
  selectors: ["all", "authors"],
  dates: true,
};
export const { save, apply, resolve } = referenceEngine;
