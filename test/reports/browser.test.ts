import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { chromiumAdvice, findChromium } from "../../scripts/chromium.mjs";
import { writeReports } from "../../src/reports/write.js";
import { spoiling } from "../support/broken-engines.js";
import { bold, ins, p, pack, r, seller } from "../support/build.js";
import { laws } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { applying } from "../support/requests.js";
import { image, script, writeHostileRun } from "./hostile.js";
import { caseOf, writeRun } from "./support.js";

const executablePath = findChromium();
if (!executablePath && process.env.CI) throw new Error(chromiumAdvice);
if (!executablePath) process.stderr.write(`SKIPPED: ${chromiumAdvice}\n`);

const [desktop, phone] = [
  { width: 1280, height: 800 },
  { width: 360, height: 740 },
];

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  /** `events` are the requests for anything but the page itself, its complaints, and its dialogs. */
  async function visit(file, options = {}) {
    const page = await browser.newPage({ viewport: desktop, offline: true, ...options });
    onTestFinished(() => page.close());
    const url = pathToFileURL(file).href;
    const events = [];
    page.on("request", (request) => request.url() === url || events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("dialog", (dialog) => events.push(dialog.message()) && dialog.dismiss());
    await page.goto(url);
    return { page, events };
  }

  async function twoFindings() {
    const run = scratch();
    const unbolding = spoiling("save", (xml) => xml.replace(bold, ""));
    const losing = spoiling("apply", (xml) => xml.replace(" is due", " due"));
    const deleting = (view) => applying(view, { kind: "delete-text", at: [0, 4, 7] });
    writeRun(run, [
      await caseOf(unbolding, p(r("Fees".repeat(40), bold), ins("a"), seller.del("b"))),
      await caseOf(losing, p("The net fee is due"), deleting),
    ]);
    await writeReports(run);
    return join(run, "report.html");
  }

  it("the report explains a finding, with no script and no network", async () => {
    const { page, events } = await visit(await twoFindings(), { javaScriptEnabled: false });
    await page.getByRole("link", { name: "Text lost on tracking the edits" }).click();
    const finding = page.locator("article:target");
    const panels = finding.getByRole("figure");
    expect(await panels.locator("figcaption b").allTextContents()).toEqual(["before", "tracked", "expected", "actual"]);
    expect(await panels.nth(1).getByRole("deletion").innerText()).toBe("net");
    expect((await panels.nth(2).locator("mark").innerText()).trim()).toBe("is");
    const boxes = await Promise.all((await panels.all()).map((panel) => panel.boundingBox()));
    expect(new Set(boxes.map(({ y }) => y)).size).toBe(1);
    expect(await finding.getByRole("list", { name: "Rounds" }).innerText()).toMatch(
      /Round 1\s+Counsel\s*deletes "net"/,
    );
    expect(await finding.locator(".command").innerText()).toBe(`laws replay cases/${await finding.getAttribute("id")}`);

    const added = finding.locator(".xml ins", { hasText: "w:delText" });
    expect(await added.isVisible()).toBe(false);
    await finding.getByText("The XML that differs").press("Enter");
    expect(await added.isVisible()).toBe(true);
    expect(events).toEqual([]);
  });

  it.each([
    ["light", desktop],
    ["dark", phone],
  ])("it fits and can be read in %s at %j", async (colorScheme, viewport) => {
    const { page } = await visit(await twoFindings(), { colorScheme, viewport });
    expect(await page.locator(".index a").first().innerText()).toMatch(/^Text lost/);
    for (const selector of ["h1", ".tags", ".index"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      expect(y + height).toBeLessThan(viewport.height);
    }
    const { width, ground, faint } = await page.evaluate(measure);
    expect([width, ground < 0.1, faint]).toEqual([viewport.width, colorScheme === "dark", []]);
  });

  it("markup in a document, an author or a file name shows as text, even without the security policy", async () => {
    const run = scratch();
    await writeHostileRun(run);
    await writeReports(run);
    const { page, events } = await visit(join(run, "report.html"), { bypassCSP: true });
    expect([await page.locator("script, img").count(), events]).toEqual([0, []]);
    expect(await page.title()).toContain(`Violated: \`${script}`);
    const finding = page.locator("article").first();
    expect(await finding.getByRole("figure").first().innerText()).toContain(script);
    expect(await finding.locator(".key bdi").allInnerTexts()).toEqual([image, script]);
    expect(await finding.innerText()).toContain("\\u001b[2J\\u001b]0;owned");
  });

  it("the security policy stops a script that did get in", async () => {
    const file = await twoFindings();
    writeFileSync(file, readFileSync(file, "utf8").replace("<main>", `<main>${script}`));
    const { page, events } = await visit(file);
    expect([await page.title(), events]).toEqual([
      expect.stringMatching(/^Violated/),
      [expect.stringContaining("Content Security Policy")],
    ]);
  });

  it("laws diff --html draws each difference, and never over a document", async () => {
    const cwd = scratch();
    const inXml = script.replaceAll("<", "&lt;");
    const a = await pack(p(`${inXml} net`) + p("same") + p(r("fee", bold)));
    writeFileSync(join(cwd, "a.docx"), a);
    writeFileSync(join(cwd, "b.docx"), await pack(p(`${inXml} gross`) + p("same") + p("fee")));
    expect(laws(["diff", "a.docx", "b.docx", "--html", "./a.docx"], { cwd }).status).toBe(2);
    expect(readFileSync(join(cwd, "a.docx"))).toEqual(a);

    expect(laws(["diff", "a.docx", "b.docx", "--html", "diff.html"], { cwd }).status).toBe(1);
    const { page, events } = await visit(join(cwd, "diff.html"), { bypassCSP: true });
    expect(await page.locator("h1").innerText()).toBe("2 differences");
    expect(await page.locator(".sheet mark").allInnerTexts()).toEqual(["net", "gross", "fee", "fee"]);
    expect(await page.locator(".sheet").first().innerText()).toContain(script);
    expect([await page.locator(".sheet mark b").count(), events]).toEqual([1, []]);
  });
});

/** Runs in the page. `faint` is the text whose contrast is under WCAG's 4.5 to 1. */
function measure() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const luminance = (colour) => {
    const channels = colour.match(/[\d.]+/g).map((value) => value / 255);
    const [red, green, blue] = channels.map((value) =>
      value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const groundOf = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor === "rgba(0, 0, 0, 0)" ? groundOf(element.parentElement) : luminance(backgroundColor);
  };
  const faint = [...document.querySelectorAll("body *")].filter((element) => {
    const [a, b] = [luminance(getComputedStyle(element).color) + 0.05, groundOf(element) + 0.05];
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    return hasText && Math.max(a / b, b / a) < 4.5;
  });
  const width = document.documentElement.scrollWidth;
  return { width, ground: groundOf(document.body), faint: faint.map((element) => element.outerHTML) };
}
