import type { Client } from '@daymark/client';
import { chunks } from '@daymark/common';
import { addDays, DAY_MS, formatDay, weekdayOf, type Day } from '@daymark/rules';
import { Command } from 'nest-commander';
import { LaunchError } from '../launch.error';
import { ProgressDisplay } from '../remote/progress-display';
import { RemoteCommand, type Commander, type Remote, type RemoteFlags } from '../remote/remote-command';
import { printJson } from '../report';
import { FIRST_RULES, REVISIONS } from './rules';
import { CAST, mend, strangers, unlessRefused, workAtTheDesk } from './staff';
import { Town } from './town';

const BATCH_SIZE = 1000;

interface Flags extends RemoteFlags {
  readonly days: string;
  readonly members: string;
  readonly replace?: boolean;
}

const noonOf = (day: Day): string => `${formatDay(day)}T12:00:00Z`;

@Command({ name: 'demo', description: 'Fill a sandbox with a few months of made-up activity, to try the console' })
export class DemoCommand extends RemoteCommand<Flags> {
  protected declare(command: Commander): void {
    command
      .option('--program <id>', "the sandbox's id", 'demo')
      .option('--days <count>', 'how many days, up to today', '90')
      .option('--members <count>', 'how many users', '2000')
      .option('--replace', 'remove a sandbox with that id first')
      .addHelpText('after', '\nExit status: 0 done, 1 failed.');
  }

  protected async perform({ client, url }: Remote, { program, json, replace, ...sizes }: Flags): Promise<void> {
    const [days, members] = [countOf('--days', sizes.days, 730), countOf('--members', sizes.members, 100_000)];
    await makeRoom(client, program, replace === true);
    const first = (Math.floor(Date.now() / DAY_MS) - days + 1) as Day;
    await client.putProgram({ program, body: { ...FIRST_RULES, clock: noonOf(first) } });

    const [town, display] = [new Town(members, days), new ProgressDisplay('demo')];
    let checkIns = 0;
    for (let index = 0; index < days; index++) {
      const day = addDays(first, index);
      const { visitors, returners } = town.live(index, weekdayOf(day) >= 5);
      await client.setClock({ program, body: { now: noonOf(day) } });
      for (const [order, body] of REVISIONS.entries()) {
        if (index === Math.floor((days * (order + 1)) / (REVISIONS.length + 1)))
          await client.patchProgram({ program, body });
      }
      for (const part of chunks([...visitors, ...strangers(days - 1 - index)], BATCH_SIZE)) {
        await client.checkInMany({ program, body: { items: part.map((userId) => ({ userId })) } });
      }
      checkIns += visitors.length;
      if (returners[0] !== undefined) await mend(client, { program, userId: returners[0] }, day);
      display.show((index + 1) / days);
    }
    await workAtTheDesk(client, program, addDays(first, days - 1));
    display.endLine();

    const consoleUrl = `${url}/console/#/${program}`;
    if (json) printJson({ program, days, members, checkIns, consoleUrl });
    else
      process.stdout.write(
        `Made ${checkIns.toLocaleString('en')} check-ins in the sandbox "${program}". See ${consoleUrl}\n` +
          `Under Members, "${CAST.refunded}" has a refund, "${CAST.merged}" a merge, and "${CAST.blocked}" is blocked.\n`,
      );
  }
}

function countOf(flag: string, text: string, max: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
  throw new LaunchError(`${flag} must be a whole number from 1 to ${max}.`);
}

async function makeRoom(client: Client, program: string, mayReplace: boolean): Promise<void> {
  const found = await client.getProgram({ program }).catch(unlessRefused);
  if (!found) return;
  if (found.clock === null) throw new LaunchError(`"${program}" is a real program. Choose another id with --program.`);
  if (!mayReplace)
    throw new LaunchError(`The sandbox "${program}" exists. Add --replace, or choose another --program.`);
  await client.removeProgram({ program, confirm: program });
}
