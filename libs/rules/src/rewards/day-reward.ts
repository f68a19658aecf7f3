import {
  REWARD_KINDS,
  sumOf,
  type Entry,
  type EntryKind,
  type Reward,
  type RewardKind,
  type RewardPart,
} from '../facts';
import type { Member } from '../member';
import { hasGoods } from './prizes';

function isRewardKind(kind: EntryKind): kind is RewardKind {
  return (REWARD_KINDS as readonly EntryKind[]).includes(kind);
}

/** What counting a day gave, out of the day's ledger entries, oldest first. */
export function rewardIn(entries: readonly Entry[]): Reward {
  const parts: RewardPart[] = [];
  for (const { kind, points, item, freezes, makeUpCards, reason } of entries) {
    if (kind === 'undo') parts.length = 0;
    // A reward with a reason came with something else that happened on that day, such as an excuse.
    else if (isRewardKind(kind) && reason === undefined) parts.push({ kind, points, item, freezes, makeUpCards });
  }
  return { points: sumOf(parts), parts };
}

/** What a member keeps of their latest day's reward. Goods would make their record too long. */
export function asLastReward({ points, parts }: Reward): Pick<Member, 'lastPaid' | 'lastParts'> {
  return { lastPaid: points, lastParts: parts.some(hasGoods) ? null : parts };
}
