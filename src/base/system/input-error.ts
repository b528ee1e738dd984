/** Something the user can mend. The command line prints the message alone and exits with 2. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
