import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { assemble } from "./hand-built/assemble.js";
import { closingChecklist } from "./templates/closing-checklist.js";
import { courtFiling } from "./templates/court-filing.js";
import { engagementLetter } from "./templates/engagement-letter.js";
import { expertReport } from "./templates/expert-report.js";
import { sharePurchase } from "./templates/share-purchase.js";

const folder = process.argv[2] ?? join("corpus", "templates");
const drafts = {
  "closing-checklist": closingChecklist,
  "court-filing": courtFiling,
  "engagement-letter": engagementLetter,
  "expert-report": expertReport,
  "share-purchase-redline": sharePurchase,
};

await mkdir(folder, { recursive: true });
for (const [name, draft] of Object.entries(drafts)) {
  const path = join(folder, `${name}.docx`);
  await writeFile(path, await assemble(draft));
  console.log(path);
}
