/** What is wrong with a setting. The path is written as in the service's errors: `rewards.cycle[2].min`. */
export interface Fault {
  readonly path: string;
  readonly words: string;
}

export function pathTo(parent: string, key: PropertyKey): string {
  if (typeof key !== 'string' || /[^\w$]/.test(key)) return `${parent}[${JSON.stringify(key)}]`;
  return parent === '' ? key : `${parent}.${key}`;
}

export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);
}

/** A part of the settings as they are being edited, down to one number. */
export class Field<Value> {
  constructor(
    readonly value: Value,
    readonly set: (value: Value) => void,
    private readonly faults: readonly Fault[],
    readonly path = '',
  ) {}

  get ownFault(): string | undefined {
    return this.faults.find(({ path }) => path === this.path)?.words;
  }

  /** Its own, or that of a part of it. */
  get fault(): string | undefined {
    return this.faults.find(({ path }) => isWithin(path, this.path))?.words;
  }

  at<Key extends keyof Value>(key: Key): Field<Value[Key]> {
    const set = (part: Value[Key]): void => this.set({ ...this.value, [key]: part });
    return new Field(this.value[key], set, this.faults, pathTo(this.path, key));
  }

  lines<Line>(this: Field<Line[]>): Field<Line>[] {
    return this.value.map((line, index) => {
      const set = (changed: Line): void => this.set(this.value.with(index, changed));
      return new Field(line, set, this.faults, pathTo(this.path, index));
    });
  }

  /** The same setting in the shape that a form wants. */
  as<Shape>(value: Shape, set: (value: Shape) => void): Field<Shape> {
    return new Field(value, set, this.faults, this.path);
  }
}
