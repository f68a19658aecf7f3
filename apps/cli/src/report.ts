/** Progress goes to stderr, which leaves stdout to results and the server's log. */
export function report(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function printJson(result: object): void {
  process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Quotes a word for a POSIX shell, so that a printed command can be pasted. */
export function shellWord(word: string): string {
  return /^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
