import { REWARD_KINDS, sumOf, type Entry, type Reward, type RewardPart } from '../facts';
import type { Member } from '../member';
import { hasGoods } from './prizes';

/** What counting a day gave, out of the day's ledger entries, oldest first. */
export function rewardIn(entries: readonly Entry[]): Reward {
  const standing = entries.slice(entries.findLastIndex(({ kind }) => kind === 'undo') + 1);
  const parts = standing.flatMap(({ kind, points, item, freezes, makeUpCards, reason }): RewardPart[] => {
    const rewardKind = REWARD_KINDS.find((known) => known === kind);
    // A reward with a reason came with something else that happened on that day, such as an excuse.
    return rewardKind === undefined || reason !== undefined
      ? []
      : [{ kind: rewardKind, points, item, freezes, makeUpCards }];
  });
  return { points: sumOf(parts), parts };
}

/** What a member keeps of their latest day's reward. Goods would make their record too long. */
export function asLastReward({ points, parts }: Reward): Pick<Member, 'lastPaid' | 'lastParts'> {
  return { lastPaid: points, lastParts: parts.some(hasGoods) ? null : parts };
}
