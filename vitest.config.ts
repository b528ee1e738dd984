import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const preload = fileURLToPath(new URL("test/support/compile-later.cjs", import.meta.url));

export default defineConfig({
  test: {
    chaiConfig: { truncateThreshold: 400 },
    env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(preload)}` },
    include: ["test/**/*.test.ts"],
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
