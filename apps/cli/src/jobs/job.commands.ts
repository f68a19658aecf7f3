import { Command } from 'nest-commander';
import { counted, describeFindings, type Compared } from './findings';
import { JobCommand } from './job-command';

const MISMATCHES_FOUND = 3;

interface Archived {
  readonly through: string;
  readonly members: number;
  readonly moved: number;
}

@Command({ name: 'verify', description: 'Name the members and days on which Redis and MySQL differ. Changes nothing' })
export class VerifyCommand extends JobCommand<Compared> {
  protected readonly monthHelp = "compare only this month's days, and no balances";

  protected describe(result: Compared): string[] {
    return describeFindings(result, 'Found');
  }

  protected override exitCodeOf({ mismatches }: Compared): number {
    return mismatches > 0 ? MISMATCHES_FOUND : 0;
  }
}

@Command({ name: 'repair', description: 'Mend what verify finds, keeping every day that either store knows' })
export class RepairCommand extends JobCommand<Compared> {
  protected readonly monthHelp = 'mend only the members who differ in this month';

  protected describe(result: Compared): string[] {
    return describeFindings(result, 'Repaired');
  }
}

@Command({
  name: 'rebuild',
  description: "Replace a program's data in Redis with MySQL's. If MySQL lost rows, repair first",
})
export class RebuildCommand extends JobCommand<{ members: number }> {
  protected readonly monthHelp = null;

  protected describe({ members }: { members: number }): string[] {
    return [`Rebuilt ${counted(members, 'member')} from MySQL.`];
  }
}

@Command({ name: 'archive', description: 'Run the month-end job now, which otherwise runs by itself' })
export class ArchiveCommand extends JobCommand<Archived> {
  protected readonly monthHelp = 'the last month to archive (default: the last that has ended in every zone)';

  protected describe({ through, members, moved }: Archived): string[] {
    return [
      `Archived through ${through}: ${counted(members, 'record')} shortened, ${counted(moved, 'old row')} moved.`,
    ];
  }
}
