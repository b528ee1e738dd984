import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { chromiumAdvice, findChromium } from "../../../scripts/chromium.mjs";
import { bold, by, p, pPr, r, seller, tbl, tr } from "../../support/build.js";
import { scratch } from "../../support/files.js";
import { agent, audited } from "./support.js";

const executablePath = findChromium();
if (!executablePath && process.env.CI) throw new Error(chromiumAdvice);
if (!executablePath) process.stderr.write(`SKIPPED: ${chromiumAdvice}\n`);

const duties = [
  "The Supplier shall keep complete and accurate records of the Services, and shall make them available to the Customer and its auditors on reasonable notice during business hours.",
  "Neither party is liable for a failure to perform that is caused by an event beyond its reasonable control, provided that it gives prompt notice and takes all reasonable steps to resume.",
  "Each party shall treat as confidential all information that it receives under this Agreement, and shall use it for no purpose other than performing its obligations.",
];

/** 150 pages of about 500 words, with an earlier reviewer's changes on each, and then an agent's. */
function agreement(isReturned) {
  const pages = Array.from({ length: 150 }, (_, page) => {
    const clauses = Array.from({ length: 7 }, (_, clause) => {
      const amount = isReturned && page === 112 && clause === 3 ? "250,000" : "2,500,000";
      const earlier = clause === 1 ? [seller.del("thirty"), seller.ins("ten")] : ["thirty"];
      const days = isReturned && clause === 3 ? [agent.del("thirty"), agent.ins("sixty")] : earlier;
      const text = `${page + 1}.${clause + 1} ${duties[(page + clause) % 3]} ${duties[(page + clause + 1) % 3]}`;
      return p(
        `${text} Claims under this clause are limited to $${amount}, and must be made within `,
        ...days,
        " days.",
      );
    });
    const heading = p(pPr('<w:pageBreakBefore/><w:outlineLvl w:val="0"/>'), r(`Article ${page + 1}`, bold));
    return heading + (page % 10 === 0 ? tbl(tr("Service", "Fee"), tr("Support", "1,200")) : "") + clauses.join("");
  });
  return pages.join("");
}

it("shows the one hidden change of a 150-page agreement on the first screen", async () => {
  const html = join(scratch(), "audit.html");
  const { report, problems, proposed } = await audited(agreement(false), agreement(true), { html });
  expect([problems.length, proposed.length]).toEqual([1, 150]);
  expect(report.split("\n").slice(0, 5).join("\n")).toMatch(/under “Article 113”\n.*\$«2,500,000».*\n.*\$«250,000»/);
  if (!executablePath) return;

  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const viewport = { width: 1280, height: 720 };
  const page = await browser.newPage({ viewport, offline: true });
  await page.goto(pathToFileURL(html).href);
  const { y, height } = await page.locator("mark", { hasText: /^250,000$/ }).boundingBox();
  expect(y + height).toBeLessThan(viewport.height);
  expect(await page.locator("ins", { hasText: "sixty" }).count()).toBe(150);
});

it("keeps a document's text as text, in the page and in the terminal", async () => {
  const [script, html] = ["&lt;script&gt;alert(1)&lt;/script&gt;\u202e", join(scratch(), "audit.html")];
  const { report } = await audited(p("Pay"), p(`Pay ${script}`, by(script).ins(script)), { html });
  expect(readFileSync(html, "utf8")).toContain("&lt;script&gt;");
  expect(readFileSync(html, "utf8")).not.toMatch(/<script|\u202e/);
  expect(report).not.toContain("\u202e");
});
