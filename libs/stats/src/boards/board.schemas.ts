import { fault } from '@daymark/common';
import { isUserId, limitUpTo, listOf, SlicePage, USER_ID_RULE } from '@daymark/http';
import type { UserId } from '@daymark/rules';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { TOP_SIZE } from './ranking';
import { BOARDS } from './scope';

const MAX_FRIENDS = 500;

const Friends = z
  .preprocess(
    (given) => [...new Set([given].flat())],
    z
      .array(z.string().refine(isUserId, fault('not_a_user_id', USER_ID_RULE)))
      .max(MAX_FRIENDS, `may name up to ${MAX_FRIENDS} users`),
  )
  .transform((userIds) => userIds as UserId[]);

export class BoardPath extends createZodDto(z.object({ board: z.enum(BOARDS) })) {}

export class BoardQuery extends createZodDto(
  z.strictObject({
    user: Friends.optional().describe('Repeat it to rank these users among themselves.'),
    limit: limitUpTo(TOP_SIZE, TOP_SIZE),
    cursor: SlicePage.cursor,
  }),
) {}
export class BoardList extends createZodDto(listOf(z.object({ rank: z.int(), userId: z.string(), value: z.int() }))) {}

export class RankAnswer extends createZodDto(
  z.object({
    rank: z.int().nullable().describe('One more than the members with a greater value. Null at 0.'),
    value: z.int(),
  }),
) {}
