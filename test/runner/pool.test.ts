import { expect, it } from "vitest";
import { Pool } from "../../dist/runner/pool/pool.js";

it("tells the next job of a thread that failed between two", async () => {
  const pool = new Pool(1, { boundaries: [] });
  pool.threads[0].emit("error", new Error("out of memory"));
  await expect(pool.work("play", {}, {})).rejects.toThrow("out of memory");
  await pool.close();
});
