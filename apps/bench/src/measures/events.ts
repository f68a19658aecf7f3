import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignore } from '@daymark/common';
import { Bench } from '../bench';
import { Crowd, idOf } from '../load/wrk';
import { inRounds, report } from '../report';

const RECEIVER_MS = 50;
const CHECK_INS_BESIDE = 1000;

/** A receiver that takes 50 ms over each request, and counts them. */
async function startReceiver(): Promise<{ url: string; count: () => number; close: () => void }> {
  let count = 0;
  const server = createServer((request, response) => {
    request.resume();
    setTimeout(() => response.end(() => count++), RECEIVER_MS);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, count: () => count, close: () => server.close().closeAllConnections() };
}

/** How fast a webhook works off a backlog, one event in each request. */
export async function deliveriesPerSecond(bench: Bench, first: number, events: number): Promise<number> {
  const receiver = await startReceiver();
  const path = '/programs/hooked/webhooks';
  const { id } = await bench.daymark.call<{ id: string }>('POST', path, { url: receiver.url, maxInFlight: 1 });
  await bench.daymark.checkInAll('hooked', first, first + events / 2, idOf);
  await bench.daymark.call('PUT', `${path}/${id}`, { url: receiver.url });
  await sleep(1000);
  const [before, startedAt] = [receiver.count(), performance.now()];
  await sleep(bench.options.seconds * 1000);
  const perSecond = (1000 * (receiver.count() - before)) / (performance.now() - startedAt);
  await bench.daymark.call('DELETE', `${path}/${id}`);
  receiver.close();
  return perSecond;
}

/** The timed events of a day that nobody checked in on, and an export, each with what it does to check-ins. */
export async function measureMidnight(bench: Bench): Promise<void> {
  const { members } = bench.options;
  await bench.createProgram('town', '2027-01-20T06:00:00Z', { remindAt: '20:00' });
  await bench.daymark.checkInAll('town', 0, members, idOf);

  await bench.daymark.setClock('town', '2027-01-21T03:00:00Z');
  await bench.nightlyVerified();

  let startedAt = performance.now();
  await bench.daymark.setClock('town', '2027-01-21T20:00:00Z');
  while ((await bench.query('SELECT 1 FROM due_day WHERE reminded_revision > 0')).length === 0) await sleep(500);
  report(`Seconds to remind ${members} members`, (performance.now() - startedAt) / 1000);
  startedAt = performance.now();
  await bench.timePassed('town', '2027-01-22T00:10:00Z');
  report(`Seconds to end ${members} streaks`, (performance.now() - startedAt) / 1000);

  await bench.createProgram('live');
  const crowd = new Crowd();
  const p99 = async (): Promise<number> => (await bench.load('live', crowd, { perSecond: CHECK_INS_BESIDE })).p99Ms;
  await p99();
  const { quiet, exporting } = await inRounds(bench.options.rounds, {
    quiet: p99,
    async exporting() {
      const { body } = await bench.daymark.fetch('GET', '/programs/town/export?contents=ledger');
      const enough = new AbortController();
      const reading = body?.pipeTo(new WritableStream(), enough).catch(ignore);
      const latency = await p99();
      enough.abort();
      await reading;
      return latency;
    },
  });
  report(`p99 ms of ${CHECK_INS_BESIDE} check-ins a second`, quiet);
  report('The same beside an export / alone', exporting / quiet, { atMost: 2 });
}
