// Most processes that the tests start live for a second or two, and Node 20 spends a quarter of that on optimising
// code that is about to end. Later versions have no such flag.
if (process.versions.node.startsWith("20.")) require("node:v8").setFlagsFromString("--interrupt-budget=2000000");
