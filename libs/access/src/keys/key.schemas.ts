import { cursorOf, InstantText, limitUpTo, listOf } from '@daymark/http';
import { ProgramId } from '@daymark/program';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { ACCESS_LEVELS, ADMIN_NAME } from './key';

const Access = z.enum(ACCESS_LEVELS).describe('`support` reads and excuses.');

/** Without brackets, so that no key's name can pass for a user token's in the ledger. */
const Name = z
  .string()
  .max(40)
  .refine(
    (name) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@-]*(?<! )$/u.test(name),
    'must start with a letter or a digit, go on with those, spaces or any of . _ @ -, and not end in a space',
  )
  .refine((name) => name.toLowerCase() !== ADMIN_NAME, 'is reserved for the admin key')
  .describe('The ledger shows it beside what the key did.');

export class KeyBody extends createZodDto(
  z
    .strictObject({
      name: Name,
      access: Access.default('full'),
      programs: z
        .array(ProgramId)
        .min(1, 'must name a program; leave it out to allow all')
        .max(100)
        .nullable()
        .default(null)
        .describe('The programs that the key is limited to. Null allows all.'),
    })
    .meta({ example: { name: 'shop', access: 'full', programs: ['daily'] } }),
) {}

const KeyView = z
  .object({
    id: z.string(),
    name: z.string(),
    access: Access,
    programs: z.array(z.string()).nullable(),
    createdAt: InstantText,
  })
  .meta({ id: 'ServerKey' });
export type KeyView = z.infer<typeof KeyView>;

export class NewKeyAnswer extends createZodDto(KeyView.extend({ key: z.string().describe('Shown only this once.') })) {}
export class KeyList extends createZodDto(listOf(KeyView)) {}
export class KeysQuery extends createZodDto(
  z.strictObject({ limit: limitUpTo(1000, 1000), cursor: cursorOf(z.string()) }),
) {}
