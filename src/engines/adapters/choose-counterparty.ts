import { InputError } from "../../base/system/input-error.js";
import { chooseEngine, launchOfCommand } from "./choose.js";
import type { Launch } from "./launch.js";

interface Choice {
  readonly counterparty?: string | undefined;
  readonly counterpartyCommand?: string | undefined;
}

/** How to start the foreign counterparty. Any engine can be one, and the modelled one needs no start. */
export function chooseCounterparty({ counterparty, counterpartyCommand }: Choice): Launch | undefined {
  if (counterpartyCommand === undefined && (counterparty ?? "model") === "model") return undefined;
  try {
    return (
      chooseEngine({ engine: counterparty, engineCommand: counterpartyCommand }) ?? {
        ...launchOfCommand("laws serve"),
        shipped: "reference",
      }
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message.replaceAll("--engine", "--counterparty").replace("one of ", "one of model, "));
  }
}
