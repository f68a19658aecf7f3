import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Daymark } from './daymark';

test('stopping a service that has crashed does not wait for it', async () => {
  const child = spawn(process.execPath, ['-e', 'process.exit(1)']);
  await once(child, 'exit');
  await expect(new Daymark(child, '', '').stop()).resolves.toBeUndefined();
}, 10_000);
