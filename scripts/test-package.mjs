// Installs the package outside the checkout, from a tarball and from a git URL, and uses it as its manual says.
import assert from 'assert/strict';
import { execFile, spawn } from 'child_process';
import { once } from 'events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'fs';
import { tmpdir } from 'os';
import { join } from 'path';
import { createInterface } from 'readline';
import { promisify } from 'util';
import { bootstrap, ROOT } from './bootstrap.mjs';

const START_TIMEOUT_MS = 300_000;
/** Nothing of this checkout, of npm's script or of the developer's own service. */
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|DAYMARK_|REDIS_URL|DATABASE_URL|HOST$|NODE_ENV)/.test(name),
  ),
);
ENV.PATH = ENV.PATH.split(':')
  .filter((folder) => !folder.endsWith('node_modules/.bin'))
  .join(':');

const APP = `
import { createClient, type Schemas } from 'daymark/client';
const daymark = createClient({ url: 'URL', key: 'KEY' });
daymark.checkIn({ program: 'daily', userId: 'alice' }).then((answer) => {
  const member: Schemas['Member'] | null = answer.status === 'queued' ? null : answer.member;
  console.log(member?.streak.current);
});
// @ts-expect-error A grant needs its reason.
() => daymark.changePoints({ program: 'daily', userId: 'alice', body: { amount: 1 } });
`;

async function run(cwd, command, ...args) {
  return (await promisify(execFile)(command, args, { cwd, env: ENV })).stdout.trim();
}

async function tarball(folder) {
  await run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  return join(folder, `${name}-${version}.tgz`);
}

/** A repository of its own, so that changes which are not committed are tested too. */
async function gitUrl(folder) {
  const repository = join(folder, 'repository');
  for (const file of (await run(ROOT, 'git', 'ls-files', '-co', '--exclude-standard')).split('\n')) {
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  }
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'All');
  return `git+file://${repository}`;
}

async function useService(app, url) {
  const page = await (await fetch(`${url}/console/`)).text();
  const script = /src="\.\/(.+?\.js)"/.exec(page)[1];
  for (const path of [`console/${script}`, 'widget.js', 'docs', 'health/ready'])
    assert.equal((await fetch(`${url}/${path}`)).status, 200, path);

  const source = APP.replace('URL', url).replace('KEY', readFileSync(join(app, '.daymark/admin-key'), 'utf8').trim());
  for (const file of ['app.mts', 'app.cts']) writeFileSync(join(app, file), source);
  await run(
    app,
    join(ROOT, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--types',
    'node',
    '--typeRoots',
    join(ROOT, 'node_modules/@types'),
    '--skipLibCheck',
    'app.mts',
    'app.cts',
  );
  for (const file of ['app.mjs', 'app.cjs']) assert.equal(await run(app, 'node', file), '1');
  assert.equal(await run(app, 'npx', 'daymark', 'verify', '--url', url), 'Found no mismatches among 1 member.');
}

async function tryInstalled(app, source) {
  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{}');
  await run(app, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  assert.ok(
    !existsSync(join(app, 'node_modules/@liaoliaots')),
    'The Redis module must be bundled, or it brings a second Nest',
  );

  // A group of its own, so that it can be stopped as Ctrl-C would.
  const serve = spawn('npx', ['daymark', 'serve', '--json'], {
    cwd: app,
    env: { ...ENV, PORT: '0' },
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = () => serve.exitCode ?? process.kill(-serve.pid, 'SIGINT');
  const closed = once(serve, 'close');
  const timer = setTimeout(stop, START_TIMEOUT_MS);
  try {
    let url;
    for await (const line of createInterface(serve.stdout)) if ((url = JSON.parse(line).url)) break;
    serve.stdout.resume();
    assert.ok(url, 'The service did not start');
    await useService(app, url);
  } finally {
    clearTimeout(timer);
    stop();
    await closed;
  }
}

bootstrap();
const folder = mkdtempSync(join(tmpdir(), 'daymark-package-'));
const results = await Promise.allSettled(
  [tarball, gitUrl].map(async (make) => {
    await tryInstalled(join(folder, make.name), await make(folder));
    console.log(`The package works from a ${make.name}.`);
  }),
);
rmSync(folder, { recursive: true, force: true });
for (const { status, reason } of results) if (status === 'rejected') throw reason;
