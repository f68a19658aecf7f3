import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findExecutables } from '../../apps/cli/src/stores/search-path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MACOS_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

function findChromium() {
  return [...findExecutables(COMMANDS), MACOS_CHROME, chromium.executablePath()].find((path) => existsSync(path));
}

function run(command: string, ...args: string[]) {
  execFileSync(command, args, {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** A browser that is there, or else Debian's, or else Playwright's own. */
export function obtainChromium(): string {
  if (findChromium()) return findChromium();
  console.error('Installing Chromium...');
  if (process.getuid() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    run('apt-get', 'update');
    run('apt-get', 'install', '-y', '--no-remove', '--no-install-recommends', 'chromium', 'fonts-dejavu-core');
  } else {
    run('npx', 'playwright-core', 'install', '--no-shell', 'chromium');
  }
  return findChromium();
}
