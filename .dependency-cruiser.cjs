/** Forbids every import, direct or not, from one folder of src/ to another. */
const apart = (name, from, to) => ({
  name,
  severity: "error",
  from: { path: `^src/(${from})/` },
  to: { path: to, reachable: true },
});

module.exports = {
  forbidden: [
    apart("judge-shares-no-code-with-engines", "oracles|laws", "^src/engines/|node_modules/(jszip|fast-xml-parser)/"),
    apart("engines-share-no-code-with-judge", "engines", "^src/(oracles|laws|generators)/|node_modules/saxes/"),
    apart("audit-needs-no-engine", "audit", "^src/engines/"),
    apart("counterparty-stands-apart", "engines/counterparty", "^src/engines/reference/"),
    apart("generators-know-no-engine", "generators", "^src/(engines|laws|runner|reports|cli)/"),
    apart("oracles-come-first", "oracles", "^src/(corpus|generators|laws|runner|reports|cli)/"),
    apart("common-ground-is-small", "protocol|system", "^src/(?!protocol/|system/)"),
    {
      name: "laws-do-no-io",
      severity: "error",
      from: { path: "^src/laws/" },
      to: { pathNot: "^src/(laws|oracles|protocol)/" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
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
