import type { Redis } from 'ioredis';

export type KeyKind = 'bitmap' | 'record';

const FIELDS_SAMPLED = 4;
/** About what Redis spends on any key, beside its name and its value. */
const KEY_OVERHEAD_BYTES = 56;
/** A listpack puts a byte or so before and after each string. */
const STRING_OVERHEAD_BYTES = 2;

/** Weighs keys on one server. A key that has gone weighs next to nothing. */
export class KeyScale {
  private hasMemoryCommand = true;

  constructor(private readonly server: Redis) {}

  async bytesOf(key: string, kind: KeyKind): Promise<number> {
    if (this.hasMemoryCommand) {
      try {
        return (await this.server.memory('USAGE', key)) ?? 0;
      } catch (error) {
        // Hosted servers may block the command.
        if ((error as Error).name !== 'ReplyError') throw error;
        this.hasMemoryCommand = false;
      }
    }
    const valueBytes = kind === 'bitmap' ? await this.server.strlen(key) : await this.hashBytes(key);
    return KEY_OVERHEAD_BYTES + key.length + valueBytes;
  }

  private async hashBytes(key: string): Promise<number> {
    const [fields, strings] = await Promise.all([
      this.server.hlen(key),
      this.server.callBuffer('hrandfield', key, FIELDS_SAMPLED, 'WITHVALUES') as Promise<Buffer[]>,
    ]);
    const sampledBytes = strings.reduce((sum, { length }) => sum + length + STRING_OVERHEAD_BYTES, 0);
    return strings.length === 0 ? 0 : (sampledBytes / strings.length) * 2 * fields;
  }
}
