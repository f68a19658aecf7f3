import { ignore } from '@daymark/common';
import type { Sql } from '@daymark/database';
import { methodsMarked } from '@daymark/tasks';
import { Injectable, SetMetadata } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { Change } from './change';
import type { Delivery } from './outbox/outbox';

const SUBSCRIBES = Symbol('OnChanges');

/** What a subscriber does about a batch of changes. */
export interface Reaction {
  /** Runs in the transaction that stores the changes, and again if that is retried. */
  readonly store: (sql: Sql) => Promise<void>;
  /** May fail, or never run if the process dies. */
  readonly committed?: () => Promise<void>;
}

type Subscriber = (changes: readonly Change[]) => Reaction;

/** Has a provider's method told of every change of every member, once, and in each member's order. */
export function OnChanges(): (target: object, name: string, method: TypedPropertyDescriptor<Subscriber>) => void {
  return SetMetadata(SUBSCRIBES, true);
}

/** Finds the methods with `@OnChanges`, and tells them. */
@Injectable()
export class Subscribers {
  private all: Subscriber[] | undefined;

  constructor(private readonly discovery: DiscoveryService) {}

  announce(changes: readonly Change[]): Delivery {
    const reactions = changes.length === 0 ? [] : (this.all ??= this.find()).map((subscriber) => subscriber(changes));
    return {
      store: async (sql) => {
        for (const { store } of reactions) await store(sql);
      },
      committed: async () => {
        for (const { committed } of reactions) await committed?.().catch(ignore);
      },
    };
  }

  /** Sorted, so that every process locks the subscribers' rows in one order. */
  private find(): Subscriber[] {
    return methodsMarked(this.discovery, SUBSCRIBES).map(([method]) => method as Subscriber);
  }
}
