type Tree = Readonly<Record<string, unknown>>;

function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null;
}

function keysOf(...trees: Tree[]): string[] {
  return [...new Set(trees.flatMap((tree) => Object.keys(tree)))];
}

/** As the service would see them: neither the order of fields nor an undefined one counts. */
export function isSame(a: unknown, b: unknown): boolean {
  return Object.is(a, b) || (isTree(a) && isTree(b) && keysOf(a, b).every((key) => isSame(a[key], b[key])));
}

/** Their settings, with each that I have changed since the base. A list counts as one setting. */
export function rebase<Value>(base: Value, mine: Value, theirs: Value): Value {
  if (isSame(base, mine)) return theirs;
  if (!isTree(base) || !isTree(mine) || !isTree(theirs) || Array.isArray(mine)) return mine;
  const fields = keysOf(mine, theirs).map((key) => [key, rebase(base[key], mine[key], theirs[key])] as const);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as Value;
}
