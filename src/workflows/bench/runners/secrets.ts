export const withheld = "[withheld]";

/** Takes out the values of the environment's keys, and what has the shape of a key. */
export function withoutSecrets(text: string): string {
  const secrets = Object.entries(process.env).flatMap(([name, value = ""]) =>
    /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i.test(name) && value.length >= 8 ? value : [],
  );
  return secrets
    .flatMap((each) => [each, JSON.stringify(each).slice(1, -1)])
    .reduce((rest, each) => rest.replaceAll(each, withheld), text)
    .replace(
      /\bsk-[\w-]{12,}|(?<=\bBearer )[\w.~+/=-]{8,}|(?<=(?:key|token|secret|password)[= ])(?=[\w-]*\d)[\w-]{16,}|(?<=:\/\/[^\s/:@]+:)[^\s/@]+(?=@)/gi,
      withheld,
    );
}

export function commandWithoutSecrets(words: readonly string[]): string[] {
  return words.map((word, at) =>
    /^--?[\w-]*(key|token|secret|password)$/i.test(words[at - 1] ?? "") ? withheld : withoutSecrets(word),
  );
}
