import { held, type Law, skipped, violated } from "./law.js";

export const consumer: Law = {
  id: "consumer",
  precision: 10,
  echoes: true,
  priority: "damaged file",
  statement:
    "The consumer, which is LibreOffice unless another is named, loads the saved round with none of its text cut off.",
  check: ({ consumer: sent }) => {
    if ("absent" in sent) return skipped(sent.absent);
    const { step, consumption } = sent;
    switch (consumption.class) {
      case "loads":
        return held;
      case "inherited":
        return skipped("the consumer fails on the source in the same way");
      case "limitation":
        return skipped(`a known limitation of the consumer: ${consumption.name}`);
      case "unclassified":
        return violated(step, consumption.difference);
    }
  },
};
