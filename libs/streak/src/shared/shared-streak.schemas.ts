import { DayInput, FriendsInput, listOf, SlicePage } from '@daymark/http';
import { Stale } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class SharedStreakQuery extends createZodDto(
  z.strictObject({
    user: FriendsInput.describe('Repeat it for each of up to 500 friends.'),
    since: DayInput.optional().describe('The first day that may count, such as the day on which they became friends.'),
    ...SlicePage,
  }),
) {}

export class SharedStreakList extends createZodDto(
  listOf(
    z.object({
      userId: z.string(),
      current: z
        .int()
        .describe('The days that count for both since either missed one. Weeks or months, by `streakBy`.'),
    }),
  ).extend({ stale: Stale }),
) {}
