import { expectSame, type Law, skipped } from "./law.js";

export const commutation: Law = {
  id: "commutation",
  precision: 0,
  statement: "Resolving two disjoint selections gives the same document in either order.",
  spansCalls: true,
  check: ({ orders }) =>
    "absent" in orders
      ? skipped(orders.absent)
      : expectSame(orders.last, orders.one.view, orders.other.view, "after-edit"),
};
