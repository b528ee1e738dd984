/** What each folder of src/ may import, besides itself. Types count. docs/concepts/architecture.md says why. */
const belowRunner = ["results", "laws", "generators", "oracles", "base"];
const layers = {
  base: [],
  engines: ["base"],
  oracles: ["base"],
  generators: ["oracles", "base"],
  laws: ["oracles", "base"],
  results: ["laws", "generators", "oracles", "base"],
  reports: belowRunner,
  runner: ["engines", ...belowRunner],
  workflows: ["runner", "reports", "engines", ...belowRunner],
  cli: ["workflows", "runner", "reports", "engines", ...belowRunner],
};

/** Forbids every import, direct or not, from one folder of src/ to another. */
const apart = (name, from, to) => ({
  name,
  severity: "error",
  from: { path: `^src/(${from})/` },
  to: { path: to, reachable: true },
});

module.exports = {
  // An import that no line allows is an error, so a new folder must be given its place.
  allowedSeverity: "error",
  allowed: [
    ...Object.entries(layers).map(([folder, below]) => ({
      from: { path: `^src/${folder}/` },
      to: { path: `^src/(${[folder, ...below].join("|")})/` },
    })),
    { from: { path: "^src/index\\.ts$" }, to: { path: `^src/(${Object.keys(layers).join("|")})/` } },
    { from: { path: `^src/(${Object.keys(layers).join("|")})/` }, to: { pathNot: "^(src|test|scripts|benchmarks)/" } },
  ],
  forbidden: [
    apart("judge-shares-no-code-with-engines", "oracles|laws", "^src/engines/|node_modules/(jszip|fast-xml-parser)/"),
    apart("engines-share-no-code-with-judge", "engines", "^src/(oracles|laws|generators)/|node_modules/saxes/"),
    apart("audit-needs-no-engine", "workflows/audit", "^src/engines/"),
    apart("counterparty-stands-apart", "engines/counterparty", "^src/engines/reference/"),
    apart("play-comes-first", "runner/play", "^src/runner/(?!play/)"),
    apart("pool-comes-last", "runner/(shrink|scrub|redlines)", "^src/runner/pool/"),
    {
      name: "workflows-stand-apart",
      severity: "error",
      from: { path: "^src/workflows/(?!gate/|editing/|bench/)([^/]+)/" },
      to: { path: "^src/workflows/", pathNot: "^src/workflows/$1/" },
    },
    apart("editing-uses-audit-alone", "workflows/editing", "^src/workflows/(?!editing/|audit/)"),
    apart("bench-uses-audit-and-editing-alone", "workflows/bench", "^src/workflows/(?!bench/|editing/|audit/)"),
    apart("gate-uses-check-alone", "workflows/gate", "^src/workflows/(?!gate/|check/)"),
    {
      name: "laws-do-no-io",
      severity: "error",
      from: { path: "^src/laws/" },
      to: { pathNot: "^src/(laws|oracles|base/protocol)/" },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "resolvable", severity: "error", from: {}, to: { couldNotResolve: true } },
    { name: "no-dev-dependencies", severity: "error", from: { path: "^src/" }, to: { dependencyTypes: ["npm-dev"] } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
