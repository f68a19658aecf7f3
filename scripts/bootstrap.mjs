// Runs before anything is installed, so it uses only what comes with Node, in syntax that an old Node can parse.
import { spawnSync } from 'child_process';
import { createHash } from 'crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'fs';
import { basename, dirname, join } from 'path';
import { fileURLToPath } from 'url';

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
const CLI = join(ROOT, 'dist/apps/cli/main.js');
const SERVER = join(ROOT, 'dist/apps/server/main.js');

const BUILD_INPUTS = [
  'apps',
  'libs',
  'prisma',
  'scripts/vite',
  '.swcrc',
  'nest-cli.json',
  'package.json',
  'package-lock.json',
  'prisma.config.ts',
  'tsconfig.json',
  'webpack.config.js',
];
const PRISMA_CLIENT = join(ROOT, 'libs/database/src/generated');

/** Takes a checkout in any state to one that is installed and built. */
export function bootstrap() {
  checkPlatform();
  whenChanged(['package-lock.json'], 'node_modules/.daymark-installed', [], install);
  buildIfStale();
}

export function buildIfStale() {
  whenChanged(BUILD_INPUTS, 'dist/.daymark-built', [CLI, SERVER, PRISMA_CLIENT], () =>
    npm('Building', ['run', 'build']),
  );
}

function checkPlatform() {
  const wanted = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).engines.node;
  const [major, minor] = process.versions.node.split('.').map(Number);
  const fits = wanted.split(' || ').some((range) => {
    const [leastMajor, leastMinor] = range.match(/\d+/g).map(Number);
    return major === leastMajor ? minor >= leastMinor : major > leastMajor && range.startsWith('>=');
  });
  if (!fits) fail(`Daymark needs Node ${wanted}, and this is ${process.versions.node}.`);
  if (process.platform === 'win32') fail('On Windows, run Daymark in WSL or with Docker.');
}

function install() {
  // Not `npm ci`: it empties a node_modules that may be in use, and npm 10's refuses a lock file from npm 11.
  // The build needs the development dependencies, which NODE_ENV=production would leave out.
  npm('Installing dependencies', [
    'install',
    '--no-save',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ]);
}

/** Runs `step` unless it has already succeeded on these very inputs, and its outputs are still there. */
function whenChanged(inputs, stamp, outputs, step) {
  const stampFile = join(ROOT, stamp);
  const digest = digestOf(inputs);
  if ([stampFile, ...outputs].every(existsSync) && readFileSync(stampFile, 'utf8') === digest) return;
  rmSync(stampFile, { force: true });
  step();
  writeFileSync(stampFile, digest);
}

function digestOf(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex');
}

function filesUnder(path) {
  const absolute = join(ROOT, path);
  const isInput = !['generated', 'node_modules'].includes(basename(path)) && !path.endsWith('.spec.ts');
  if (!isInput || !existsSync(absolute)) return [];
  if (!statSync(absolute).isDirectory()) return [path];
  return readdirSync(absolute)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function npm(activity, args) {
  console.error(`${activity}...`);
  const { status, error } = spawnSync('npm', args, {
    cwd: ROOT,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, CHECKPOINT_DISABLE: '1' },
  });
  if (status !== 0) fail(`\`npm ${args.join(' ')}\` failed${error ? `: ${error.message}` : '.'}`);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
