import { createHmac, createSecretKey, hkdfSync, type KeyObject } from 'node:crypto';
import { Installation } from '@daymark/database';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Claims } from './token-signer';

/** 48 bits. With the most friends, one stranger in 500 billion matches, and the token is still under a proxy's 8 KiB. */
const PRINT_LENGTH = 8;

type Owner = Pick<Claims, 'programKey' | 'sub'>;

/** A token names its friends by short hashes. They are keyed, so its holder cannot search for ids that match. */
@Injectable()
export class FriendPrints implements OnModuleInit {
  private key!: KeyObject;

  constructor(private readonly installation: Installation) {}

  onModuleInit(): void {
    this.key = createSecretKey(Buffer.from(hkdfSync('sha256', this.installation.secret, '', 'token friends', 32)));
  }

  pack(owner: Owner, friends: readonly string[]): string {
    return [...new Set(friends)].map((userId) => this.printOf(owner, userId)).join('');
  }

  findStranger(claims: Claims, userIds: readonly string[]): string | undefined {
    const { sub, friends = '' } = claims;
    const prints = new Set<string>();
    for (let at = 0; at < friends.length; at += PRINT_LENGTH) prints.add(friends.slice(at, at + PRINT_LENGTH));
    return userIds.find((userId) => userId !== sub && !prints.has(this.printOf(claims, userId)));
  }

  private printOf({ programKey, sub }: Owner, userId: string): string {
    return createHmac('sha256', this.key)
      .update(`${programKey}\n${sub}\n${userId}`)
      .digest('base64url')
      .slice(0, PRINT_LENGTH);
  }
}
