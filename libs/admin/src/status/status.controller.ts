import { isArchiveDue } from '@daymark/archive';
import { VerificationRepository } from '@daymark/consistency';
import { Allow, formatInstant, From, PROGRAM_PATH, type Caller } from '@daymark/http';
import { OutboxLag } from '@daymark/member-store';
import { StoreProbes } from '@daymark/monitoring';
import { InProgram, type Program } from '@daymark/program';
import { dayAt, endOf, formatDay, formatMonth, ZONE_RULES_VERSION } from '@daymark/rules';
import { Journal } from '@daymark/sign';
import { Tasks } from '@daymark/tasks';
import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { StatusAnswer } from './status.schemas';

@ApiTags('Programs')
@Controller(PROGRAM_PATH)
export class StatusController {
  constructor(
    private readonly probes: StoreProbes,
    private readonly lag: OutboxLag,
    private readonly journal: Journal,
    private readonly verifications: VerificationRepository,
    private readonly tasks: Tasks,
  ) {}

  @Get('status')
  @Allow('server:read', "Read a program's day, and how the stores, the outbox, the journal and the archive are")
  @ApiOkResponse({ type: StatusAnswer })
  async getStatus(@InProgram() program: Program, @From() { role }: Caller): Promise<StatusAnswer> {
    const { rules } = program;
    const now = program.now();
    const today = dayAt(now, null, rules);
    const stores = await this.probes.states();
    const verified = stores.mysql === 'up' ? await this.verifications.all() : null;
    return {
      now: formatInstant(now),
      today: formatDay(today),
      nextDayAt: formatInstant(endOf(today, null, rules)),
      zoneRules: ZONE_RULES_VERSION,
      stores,
      outbox: this.lag.latest,
      journal: { entries: this.journal.entries, isWritable: this.journal.isWritable },
      archive: { through: formatMonth(program.archivedThrough), isDue: isArchiveDue(program) },
      mismatches: verified && (verified.get(program.key)?.mismatches ?? 0),
      tasks: (await this.tasks.list()).map(({ schedule, lastRunAt, lastError, ...task }) => ({
        ...task,
        schedule: typeof schedule === 'number' ? `every ${schedule} ms` : schedule,
        lastRunAt: lastRunAt === null ? null : formatInstant(lastRunAt),
        lastError: lastError && { at: formatInstant(lastError.at), detail: role === 'admin' ? lastError.detail : null },
      })),
    };
  }
}
