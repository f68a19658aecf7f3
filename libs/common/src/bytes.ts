const SHORT_BYTES = 64;

/** Appends to a buffer that grows as needed. A varint takes 7 bits a byte, lowest first, up to 2^53. */
export class ByteWriter {
  length = 0;
  private buffer = Buffer.allocUnsafe(256);

  uint(value: number, bytes: 1 | 2 | 4): this {
    this.reserve(bytes);
    this.length = this.buffer.writeUIntBE(value, this.length, bytes);
    return this;
  }

  varint(value: number): this {
    if (!Number.isSafeInteger(value) || value < 0) throw new RangeError(`${value} does not fit a varint`);
    this.reserve(8);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.buffer[this.length++] = (rest % 128) + 128;
    this.buffer[this.length++] = rest;
    return this;
  }

  signed(value: number): this {
    return this.varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  bytes(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  utf8(text: string): this {
    this.reserve(text.length * 3);
    this.length += this.buffer.write(text, this.length);
    return this;
  }

  text(text: string): this {
    return text === '' ? this.varint(0) : this.varint(Buffer.byteLength(text)).utf8(text);
  }

  list<T>(items: readonly T[], write: (item: T) => unknown): this {
    this.varint(items.length);
    for (const item of items) write(item);
    return this;
  }

  /** Writes something after its length, which takes a fixed number of bytes so that Lua can read it. */
  sized(lengthBytes: 1 | 2 | 4, write: () => void): this {
    const start = this.uint(0, lengthBytes).length;
    write();
    this.buffer.writeUIntBE(this.length - start, start - lengthBytes, lengthBytes);
    return this;
  }

  /** Returns a copy of what was written, and starts again. */
  take(): Buffer {
    const bytes = Buffer.allocUnsafe(this.length);
    // A call into the runtime costs more than copying a record by hand.
    if (this.length > SHORT_BYTES) this.buffer.copy(bytes, 0, 0, this.length);
    else for (let index = 0; index < this.length; index++) bytes[index] = this.buffer[index] ?? 0;
    this.length = 0;
    return bytes;
  }

  private reserve(bytes: number): void {
    if (this.length + bytes > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * (this.length + bytes));
  }
}

/** Reads what `ByteWriter` wrote, and throws past the end. */
export class ByteReader {
  constructor(
    private readonly buffer: Buffer,
    public offset = 0,
  ) {}

  get isDone(): boolean {
    return this.offset >= this.buffer.length;
  }

  uint(bytes: 1 | 2 | 4): number {
    this.offset += bytes;
    return this.buffer.readUIntBE(this.offset - bytes, bytes);
  }

  varint(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.buffer[this.offset++];
      if (byte === undefined) throw new RangeError('The bytes end inside a number');
      if (byte < 128) return value + byte * scale;
      value += (byte - 128) * scale;
    }
  }

  signed(): number {
    const value = this.varint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  bytes(length: number): Buffer {
    this.offset += length;
    return this.buffer.subarray(this.offset - length, this.offset);
  }

  utf8(length: number): string {
    this.offset += length;
    return length === 0 ? '' : this.buffer.toString('utf8', this.offset - length, this.offset);
  }

  text(): string {
    return this.utf8(this.varint());
  }

  list<T>(read: () => T): T[] {
    const items: T[] = [];
    for (let left = this.varint(); left > 0; left--) items.push(read());
    return items;
  }
}
