import { fault } from '@daymark/common';
import { cursorOf, InstantInput, InstantText, limitUpTo, listOf } from '@daymark/http';
import { ProgramId } from '@daymark/program';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { ACCESS_LEVELS, ADMIN_NAME } from './key';

const Access = z
  .enum(ACCESS_LEVELS)
  .describe('`manage` is `full` with settings, jobs and webhooks. `support` reads and excuses.');

/** Without brackets, so that no key's name can pass for a user token's in the ledger. */
const Name = z
  .string()
  .max(40)
  .refine(
    (name) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@-]*(?<! )$/u.test(name),
    fault(
      'not_a_key_name',
      'must start with a letter or a digit, go on with those, spaces or any of . _ @ -, and not end in a space',
    ),
  )
  .refine((name) => name.toLowerCase() !== ADMIN_NAME, fault('reserved', 'is reserved for the admin key'))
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
      maxGrant: z
        .int()
        .min(0)
        .max(1e12)
        .nullable()
        .default(null)
        .describe('The most points that the key may give at a time. With it, a `support` key may give.'),
      expiresAt: InstantInput.nullable().default(null).describe('When the key and its user tokens stop working.'),
    })
    .refine(({ access, maxGrant }) => access !== 'read' || maxGrant === null, {
      path: ['maxGrant'],
      ...fault('not_applicable', 'does not apply to a key that only reads'),
    })
    .meta({ example: { name: 'shop', access: 'full', programs: ['daily'] } }),
) {}

const KeyView = z
  .object({
    id: z.string(),
    name: z.string(),
    access: Access,
    programs: z.array(z.string()).nullable(),
    maxGrant: z.int().nullable(),
    expiresAt: InstantText.nullable(),
    createdAt: InstantText,
  })
  .meta({ id: 'ServerKey' });
export type KeyView = z.infer<typeof KeyView>;

export class NewKeyAnswer extends createZodDto(KeyView.extend({ key: z.string().describe('Shown only this once.') })) {}
export class KeyList extends createZodDto(listOf(KeyView)) {}
export class KeysQuery extends createZodDto(
  z.strictObject({ limit: limitUpTo(1000, 1000), cursor: cursorOf(z.string()) }),
) {}
