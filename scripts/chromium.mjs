// Finds the browser in which the tests open the HTML report. The product itself needs none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const onMacOs = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

export const chromiumAdvice =
  "Chromium was not found. Install it (on Debian: sudo apt-get install chromium), or name it in LAWS_CHROMIUM.";

/** @returns {string | undefined} */
export function findChromium() {
  const { LAWS_CHROMIUM, PATH = "" } = process.env;
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return (LAWS_CHROMIUM ? [LAWS_CHROMIUM] : [...onPath, ...onMacOs]).find(existsSync);
}
