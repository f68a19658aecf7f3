export const ITEMS_PER_BLOCK = 4096;

export function blockOf(item: number): number {
  return Math.floor(item / ITEMS_PER_BLOCK);
}

export function isMarked(bits: Uint8Array | null | undefined, item: number): boolean {
  const offset = item % ITEMS_PER_BLOCK;
  return ((bits?.[offset >> 3] ?? 0) & (128 >> (offset & 7))) !== 0;
}

/** A copy of a block with some items turned over, without the zero bytes at its end. */
export function withFlipped(bits: Uint8Array | undefined, items: readonly number[]): Buffer {
  const block = Buffer.alloc(ITEMS_PER_BLOCK / 8);
  block.set(bits ?? []);
  for (const offset of items.map((item) => item % ITEMS_PER_BLOCK)) {
    block.writeUInt8(block.readUInt8(offset >> 3) ^ (128 >> (offset & 7)), offset >> 3);
  }
  return block.subarray(0, block.findLastIndex((byte) => byte !== 0) + 1);
}
