import { limitUpTo, listOf } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const BusyUser = z
  .object({
    program: z.string(),
    userId: z.string(),
    requests: z.int().describe('About how many this replica had for the user in the last minute.'),
  })
  .meta({ id: 'BusyUser' });
export type BusyUser = z.infer<typeof BusyUser>;

export class BusyUserList extends createZodDto(listOf(BusyUser)) {}
export class BusyUsersQuery extends createZodDto(z.strictObject({ limit: limitUpTo(100, 20) })) {}
