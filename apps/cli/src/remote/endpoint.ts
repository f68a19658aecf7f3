import { readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import { readSettings, type Settings } from '@daymark/common';
import { LaunchError } from '../launch.error';
import { messageOf } from '../report';

/** A server that listens on every address is reached on loopback. */
const LOOPBACK_OF: Readonly<Record<string, string>> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export interface Endpoint {
  /** Without a slash at the end. */
  readonly url: string;
  readonly adminKey: string;
  /** Where the key came from, for a message. */
  readonly keySource: string;
}

/** Finds the running service by the variables that started it, unless a flag or DAYMARK_URL names another. */
export function findEndpoint(urlFlag: string | undefined, env: NodeJS.ProcessEnv): Endpoint {
  const { HOST, PORT, DAYMARK_DATA_DIR, DAYMARK_ADMIN_KEY, DAYMARK_URL } = env;
  const isNamed = urlFlag !== undefined || Boolean(DAYMARK_URL);
  const settings = readSettings({ DAYMARK_DATA_DIR, DAYMARK_ADMIN_KEY, ...(!isNamed && { HOST, PORT }) });
  const url = isNamed
    ? checkedUrl(urlFlag ?? DAYMARK_URL ?? '', urlFlag === undefined ? 'DAYMARK_URL' : '--url')
    : localUrl(settings);
  if (settings.DAYMARK_ADMIN_KEY) return { url, adminKey: settings.DAYMARK_ADMIN_KEY, keySource: 'DAYMARK_ADMIN_KEY' };
  const file = resolve(settings.DAYMARK_DATA_DIR, 'admin-key');
  return { url, adminKey: keyIn(file), keySource: file };
}

function localUrl({ HOST, PORT }: Settings): string {
  const host = LOOPBACK_OF[HOST] ?? HOST;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${PORT}`;
}

/** The message does not repeat the value, which may hold a password. */
function checkedUrl(text: string, source: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new LaunchError(`${source} must look like http://127.0.0.1:3000, with no user, password or query.`);
  }
  return url.href.replace(/\/+$/, '');
}

function keyIn(file: string): string {
  const advice = "Set DAYMARK_ADMIN_KEY, or set DAYMARK_DATA_DIR to the service's data folder.";
  let key: string;
  try {
    key = readFileSync(file, 'utf8').trim();
  } catch (error) {
    throw new LaunchError(`Cannot read the admin key (${messageOf(error)}). ${advice}`);
  }
  if (!/^[!-~]+$/.test(key)) throw new LaunchError(`${file} holds no admin key. ${advice}`);
  return key;
}
