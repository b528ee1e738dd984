// A stored signature is `VERB: FAMILY`. Those of the first stored files have no verb.

export function verbOf({ signature }: { readonly signature: string }): string | undefined {
  return /^(\w+): /.exec(signature)?.[1];
}

export function causeOf({ signature }: { readonly signature: string }): string {
  return signature.replace(/^\w+: /, "");
}
