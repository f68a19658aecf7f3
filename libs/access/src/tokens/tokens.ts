import { forbidden, formatInstant, tokenNameFor, type Permission } from '@daymark/http';
import { limitMultiplier, Programs, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { unauthorized, type Credential } from '../credential';
import type { Key } from '../keys/key';
import { Keys } from '../keys/keys';
import { Cutoffs } from './cutoffs';
import { FriendPrints } from './friend-prints';
import { TokenSigner, type Claims } from './token-signer';
import type { TokenAnswer, TokenBody } from './token.schemas';

const MAX_SEEN_TOKENS = 50_000;
const MAX_SEEN_FRIEND_BYTES = 32 * 1024 * 1024;
const READ: Permission[] = ['user:read'];
const READ_AND_WRITE: Permission[] = ['user:read', 'user:protect', 'user:write'];

interface SeenToken extends Claims {
  readonly userHash: number;
}

/** User tokens. Nothing is stored: the memory of those seen only saves checking a signature again. */
@Injectable()
export class Tokens {
  private readonly seen = new LRUCache<string, SeenToken>({
    max: MAX_SEEN_TOKENS,
    maxSize: MAX_SEEN_FRIEND_BYTES,
    sizeCalculation: ({ friends = '' }): number => friends.length + 1,
  });

  constructor(
    private readonly signer: TokenSigner,
    private readonly prints: FriendPrints,
    private readonly keys: Keys,
    private readonly programs: Programs,
    private readonly cutoffs: Cutoffs,
  ) {}

  async mint(key: Key, program: Program, userId: UserId, body: TokenBody): Promise<TokenAnswer> {
    const { ttlSeconds, friends, ...rights } = body;
    if (!rights.readOnly && !key.permissions.includes('user:write')) {
      throw forbidden('This key cannot check users in, so it may only mint tokens with "readOnly": true.');
    }
    limitMultiplier(key, program, rights.multiplier);
    const cutoff = await this.cutoffs.latestNumberOf(program.key, userId);
    // A sandbox's clock says nothing about when the key will expire.
    const expiresAt = Math.min(program.now() + ttlSeconds * 1000, program.clock === null ? key.expiresAt : Infinity);
    const claims = { iss: key.id, aud: program.id, sub: userId, exp: expiresAt / 1000, programKey: program.key };
    const token = await this.signer.sign({
      ...claims,
      ...rights,
      cutoff,
      friends: friends && this.prints.pack(claims, friends),
    });
    return { token, expiresAt: formatInstant(expiresAt) };
  }

  withDigest(digest: string): SeenToken | undefined {
    return this.seen.get(digest);
  }

  /** Remembers a token if it is genuine. */
  async learn(token: string, digest: string): Promise<void> {
    const claims = await this.signer.verify(token);
    if (!claims) return;
    // Its key and its program may be new. From here on, one that is missing is gone for good.
    if (!this.keys.withId(claims.iss)) await this.keys.catchUp();
    await this.programs.withKeys([claims.programKey]);
    this.seen.set(digest, { ...claims, userHash: this.cutoffs.hashOf(claims.programKey, claims.sub) });
  }

  /** What a genuine token is worth now. */
  credentialOf(token: SeenToken): Credential {
    const { iss, aud, sub, exp, programKey, readOnly, multiplier, cutoff = -1, userHash } = token;
    const key = this.keys.withId(iss);
    if (!key || this.keys.hasExpired(key)) throw unauthorized('The key that minted this token is no longer valid.');
    const program = this.programs.cached(aud);
    if (program?.key !== programKey) throw unauthorized("The token's program has been removed.");
    if (program.now() >= Math.round(exp * 1000)) throw unauthorized('The token has expired.');
    if ((this.cutoffs.numberOf(programKey, userHash) ?? -1) > cutoff) {
      throw unauthorized('The member has been erased since this token was minted.');
    }
    const permissions = readOnly ? READ : READ_AND_WRITE;
    return {
      role: 'user',
      name: tokenNameFor(key.name),
      multiplier,
      permissions,
      programs: [aud],
      userId: sub,
      findStranger: (userIds) => this.prints.findStranger(token, userIds),
    };
  }
}
