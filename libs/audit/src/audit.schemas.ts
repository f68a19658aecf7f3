import { cursorOf, InstantText, limitUpTo, listOf, text } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { AUDIT_ACTIONS } from './deed';

const Action = z.enum(AUDIT_ACTIONS);

const AuditRecord = z
  .looseObject({
    at: InstantText.describe('In real time, also for a sandbox.'),
    by: z.string().describe("The name of the caller's key."),
    action: Action,
    program: z.string().optional(),
    userId: z.string().optional().describe('Gone once the member is erased.'),
  })
  .meta({ id: 'AuditRecord', description: 'Each action has further fields of its own.' });

export class AuditList extends createZodDto(listOf(AuditRecord)) {}
export class AuditQuery extends createZodDto(
  z.strictObject({
    program: text(40).optional().describe('Also one that has been removed.'),
    action: Action.optional(),
    limit: limitUpTo(1000, 100),
    cursor: cursorOf(z.int()),
  }),
) {}
