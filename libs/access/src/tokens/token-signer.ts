import { createSecretKey, hkdfSync, type KeyObject } from 'node:crypto';
import { Installation } from '@daymark/database';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { errors, jwtVerify, SignJWT } from 'jose';

/** Exact, because the decoder skips stray characters, which would give one token endless spellings. */
const TOKEN = /^[\w-]+\.[\w-]+\.[\w-]{43}$/;
const ALGORITHM = 'HS256';

/** What a user token says. */
export interface Claims {
  /** The id of the key that minted it. */
  readonly iss: string;
  /** The program's id. */
  readonly aud: string;
  /** The user's id. */
  readonly sub: string;
  /** Epoch seconds on the program's clock, with a fraction. */
  readonly exp: number;
  readonly programKey: number;
  readonly readOnly: boolean;
  readonly multiplier?: number;
  /** As `FriendPrints` packs them. */
  readonly friends?: string;
  /** The number of the user's cutoff when it was minted, if they had one. */
  readonly cutoff?: number;
}

export function looksLikeToken(secret: string): boolean {
  return TOKEN.test(secret);
}

@Injectable()
export class TokenSigner implements OnModuleInit {
  private key!: KeyObject;

  constructor(private readonly installation: Installation) {}

  onModuleInit(): void {
    this.key = createSecretKey(Buffer.from(hkdfSync('sha256', this.installation.secret, '', 'user tokens', 32)));
  }

  sign(claims: Claims): Promise<string> {
    return new SignJWT({ ...claims }).setProtectedHeader({ alg: ALGORITHM }).sign(this.key);
  }

  /** The claims of a genuine token, expired or not: only the program's clock can tell that. */
  async verify(token: string): Promise<Claims | undefined> {
    try {
      return (await jwtVerify<Claims>(token, this.key, { algorithms: [ALGORITHM], currentDate: new Date(0) })).payload;
    } catch (error) {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    }
  }
}
