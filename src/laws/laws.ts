import { acceptDirect } from "./accept-direct.js";
import { attribution } from "./attribution.js";
import { commutation } from "./commutation.js";
import { comparison } from "./comparison.js";
import { consumer } from "./consumer.js";
import { counterparty } from "./counterparty.js";
import { effect } from "./effect.js";
import { fixpoint } from "./fixpoint.js";
import type { Law } from "./law.js";
import { refusal } from "./refusal.js";
import { rejectIdentity } from "./reject-identity.js";
import { resolution } from "./resolution.js";
import { revisionIdentity } from "./revision-identity.js";
import { roundtrip } from "./roundtrip.js";
import { totality } from "./totality.js";
import { validity } from "./validity.js";

export const laws: readonly Law[] = [
  acceptDirect,
  rejectIdentity,
  roundtrip,
  fixpoint,
  revisionIdentity,
  attribution,
  effect,
  resolution,
  commutation,
  validity,
  refusal,
  totality,
  consumer,
  counterparty,
  comparison,
];

export const lawIds: readonly string[] = laws.map(({ id }) => id);
