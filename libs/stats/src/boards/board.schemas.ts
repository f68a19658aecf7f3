import { fault } from '@daymark/common';
import { FriendsInput, limitUpTo, listOf, MAX_FRIENDS, SlicePage } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { TOP_SIZE } from './ranking';
import { BOARDS } from './scope';

export class BoardPath extends createZodDto(z.object({ board: z.enum(BOARDS) })) {}

export class BoardQuery extends createZodDto(
  z
    .strictObject({
      user: FriendsInput.optional().describe(
        'Repeat it to rank up to 500 users among themselves. A user token must, and may add its own user.',
      ),
      limit: limitUpTo(MAX_FRIENDS, MAX_FRIENDS)
        .unwrap()
        .optional()
        .describe(`All by default. Up to ${TOP_SIZE} without \`user\`.`),
      cursor: SlicePage.cursor,
    })
    .refine(({ user, limit = 0 }) => user !== undefined || limit <= TOP_SIZE, {
      path: ['limit'],
      ...fault('too_big', `may be up to ${TOP_SIZE} for the top of a board`, { max: TOP_SIZE }),
    }),
) {}
export class BoardList extends createZodDto(
  listOf(
    z.object({ rank: z.int().nullable().describe('Null for a friend at 0.'), userId: z.string(), value: z.int() }),
  ),
) {}

export class RankAnswer extends createZodDto(
  z.object({
    rank: z.int().nullable().describe('One more than the members with a greater value. Null at 0.'),
    value: z.int(),
  }),
) {}
