import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lockFolder } from '../../apps/cli/src/serve/folder-lock';
import { PidFile } from '../../apps/cli/src/system/pid-file';
import { birthOf } from '../../apps/cli/src/system/process-birth';

let root: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'daymark-processes-'));
});

afterEach(() => rmSync(root, { recursive: true }));

describe('a pid file', () => {
  it('stops its own process, but not one that took over the pid, nor through a copied folder', async () => {
    const child = spawn('sleep', ['30']);
    const pid = Number(child.pid);
    mkdirSync(join(root, 'original'));
    const original = new PidFile(join(root, 'original/process'));
    original.record(pid);
    cpSync(join(root, 'original'), join(root, 'copy'), { recursive: true });
    const record = readFileSync(join(root, 'original/process'), 'utf8');
    writeFileSync(join(root, 'original/earlier'), record.replace(String(birthOf(pid)), 'another birth'));

    await new PidFile(join(root, 'copy/process')).stop(0);
    await new PidFile(join(root, 'original/earlier')).stop(0);
    expect(original.pid).toBe(pid);

    await original.stop(5000);
    expect(birthOf(pid)).toBeUndefined();
  });
});

describe('the folder lock', () => {
  it('goes to one of several that start together, and is free again afterwards', async () => {
    const results = await Promise.allSettled([1, 2, 3].map(() => lockFolder(root)));
    const winners = results.filter((result) => result.status === 'fulfilled');
    expect(winners).toHaveLength(1);

    winners[0].value();
    (await lockFolder(root))();
  });
});
