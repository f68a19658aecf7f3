import { fault } from '@daymark/common';
import type { UserId } from '@daymark/rules';
import { z } from 'zod';
import { forbidden, type Caller } from './permissions';
import { invalidRequest } from './problem';
import { isUserId, USER_ID_RULE } from './schemas';

export const MAX_FRIENDS = 500;
export const FRIENDS_RULE = `may name up to ${MAX_FRIENDS} users`;

/** A query's parameter that is repeated for each user. It has room for a token's own user beside all their friends. */
export const FriendsInput = z
  .preprocess(
    (given) => (given === undefined ? given : [...new Set([given].flat())]),
    z
      .array(z.string().refine(isUserId, fault('not_a_user_id', USER_ID_RULE)), 'must name a user')
      .refine(({ length }) => length <= MAX_FRIENDS + 1, fault('too_many', FRIENDS_RULE, { max: MAX_FRIENDS })),
  )
  .transform((userIds) => userIds as UserId[]);

/** A key may ask about any users, and a user token about its own and their friends. */
export function limitFriends({ findStranger }: Caller, userIds: readonly UserId[]): void {
  if (!findStranger && userIds.length > MAX_FRIENDS)
    throw invalidRequest({ field: 'user', code: 'too_many', params: { max: MAX_FRIENDS }, message: FRIENDS_RULE });
  const stranger = findStranger?.(userIds);
  if (stranger !== undefined) throw forbidden(`${JSON.stringify(stranger)} is not among the token's friends.`);
}
