import { forbidToSupport, invalidRequest, limitGrant, refused, validate, type Caller } from '@daymark/http';
import { contextFor, type MemberContext, type Program } from '@daymark/program';
import { changePoints } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { Cashier } from './cashier';
import { EntryAnswer, PointsBatchAnswer, PointsBatchItem, PointsBody } from './reward.schemas';

@Injectable()
export class PointsService {
  constructor(private readonly cashier: Cashier) {}

  async change(context: MemberContext, caller: Caller, key: string, body: PointsBody): Promise<EntryAnswer> {
    forbidToSupport(caller, 'spend points', body.amount < 0);
    limitGrant(caller, body.amount);
    return this.cashier.enterOnce(context, key, ['points', body], (member) =>
      changePoints(member, body.amount, body.reason, context),
    );
  }

  /** Each item is what a request of its own would be, so either can repeat the other. One user's run in order. */
  async changeMany(
    program: Program,
    caller: Caller,
    batchKey: string,
    items: readonly unknown[],
  ): Promise<PointsBatchAnswer> {
    const used = new Set<string>();
    const changeOne = async (item: unknown): Promise<PointsBatchAnswer['items'][number]> => {
      const { userId, idempotencyKey = batchKey, ...body } = validate(PointsBatchItem, item, 'item');
      if (used.size === used.add(`${userId}\n${idempotencyKey}`).size) {
        throw invalidRequest({
          field: 'idempotencyKey',
          code: 'repeated',
          message: 'is needed, and must differ, where a user comes twice',
        });
      }
      const context = { ...contextFor(program, userId, caller.name), isInBatch: true };
      return { status: 'entered', ...(await this.change(context, caller, idempotencyKey, body)) };
    };
    return { items: await Promise.all(items.map((item) => changeOne(item).catch(refused))) };
  }
}
