import { forbidden, formatInstant, type Permission } from '@daymark/common';
import { Programs, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { unauthorized, type Credential } from '../credential';
import type { Key } from '../keys/key';
import { Keys } from '../keys/keys';
import { TokenSigner, type Claims } from './token-signer';
import type { TokenAnswer, TokenBody } from './token.schemas';

const MAX_SEEN_TOKENS = 50_000;
const READ: Permission[] = ['user:read'];
const READ_AND_WRITE: Permission[] = ['user:read', 'user:write'];

/** User tokens. Nothing is stored: the memory of those seen only saves checking a signature again. */
@Injectable()
export class Tokens {
  private readonly seen = new LRUCache<string, Claims>({ max: MAX_SEEN_TOKENS });

  constructor(
    private readonly signer: TokenSigner,
    private readonly keys: Keys,
    private readonly programs: Programs,
  ) {}

  async mint(key: Key, program: Program, userId: UserId, { ttlSeconds, ...rights }: TokenBody): Promise<TokenAnswer> {
    if (!rights.readOnly && !key.permissions.includes('user:write')) {
      throw forbidden('This key cannot check users in, so it may only mint tokens with "readOnly": true.');
    }
    const expiresAt = program.now() + ttlSeconds * 1000;
    const claims = { iss: key.id, aud: program.id, sub: userId, exp: expiresAt / 1000, programKey: program.key };
    return { token: await this.signer.sign({ ...claims, ...rights }), expiresAt: formatInstant(expiresAt) };
  }

  withDigest(digest: string): Claims | undefined {
    return this.seen.get(digest);
  }

  /** Remembers a token if it is genuine. */
  async learn(token: string, digest: string): Promise<void> {
    const claims = await this.signer.verify(token);
    if (!claims) return;
    // Its key and its program may be new. From here on, one that is missing is gone for good.
    if (!this.keys.withId(claims.iss)) await this.keys.catchUp();
    await this.programs.withKeys([claims.programKey]);
    this.seen.set(digest, claims);
  }

  /** What a genuine token is worth now. */
  credentialOf({ iss, aud, sub, exp, programKey, readOnly, multiplier }: Claims): Credential {
    const key = this.keys.withId(iss);
    if (!key) throw unauthorized('The key that minted this token is no longer valid.');
    const program = this.programs.cached(aud);
    if (program?.key !== programKey) throw unauthorized("The token's program has been removed.");
    if (program.now() >= Math.round(exp * 1000)) throw unauthorized('The token has expired.');
    const permissions = readOnly ? READ : READ_AND_WRITE;
    return { role: 'user', name: `${key.name} (user token)`, multiplier, permissions, programs: [aud], userId: sub };
  }
}
