import { Command, Option } from "commander";
import { type AuditOptions, audit } from "../workflows/audit/audit.js";
import { settingsFrom } from "./config.js";
import { boundariesOption, jsonOption, repeatable } from "./options.js";
import { exitCodes, finish } from "./output.js";

type Flags = Pick<AuditOptions, "author" | "allowResolve" | "gates" | "policy" | "against" | "html"> & {
  ignore?: "formatting";
};

const exitCodeOf = { passed: exitCodes.yes, failed: exitCodes.no, "no-verdict": exitCodes.noVerdict };

export const auditCommand = new Command("audit")
  .description("check a redline that came back: untracked changes, forged authors, earlier work disturbed")
  .argument("<before>", "the file that was sent, or a folder of them")
  .argument("<after>", "the file that came back, or a folder with the same names")
  .option("--author <name>", "the name that every new change and comment must carry")
  .addOption(repeatable("--allow-resolve <author>", "permit accepting or rejecting this author's earlier work"))
  .addOption(
    new Option("--ignore <what>", "for a file that went through another word processor").choices(["formatting"]),
  )
  .option("--policy <guard|file>", "also fail on hidden text, retyping and other harm inside tracked changes")
  .option("--gates <file|dir>", "a task's own MUST, MAY and MUST-NOT conditions")
  .option("--against <file|dir>", "score how many proposals of this reference redline were reproduced")
  .option("--html <file>", "also write the report as one self-contained page")
  .option("--strict", "count disputed defects too")
  .option("--consumer <mode>", "auto, libreoffice or none (default: auto)")
  .option("--workers <n>", "worker threads for folders (default: 1)")
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(
    async (
      before: string,
      after: string,
      { author, allowResolve, ignore, gates, policy, against, html, ...flags }: Flags,
    ) => {
      // A config file is for testing engines, and whoever edited the document could have left one beside it.
      const { boundaries, consumer, strict, json, workers } = settingsFrom(flags, false);
      const own = { author, allowResolve, gates, policy, against, html, workers, ignore: ignore && [ignore] };
      const { report, ...result } = await audit({
        before,
        after,
        boundaries,
        consumer: consumer as AuditOptions["consumer"],
        strict,
        ...own,
      });
      finish(json, result, report.split("\n"), exitCodeOf[result.verdict]);
    },
  );
