import { z } from 'zod';
import { parseDatabaseUrl } from './database-url';
import { parseRedisUrl } from './redis-url';
import { BadUrl } from './url-parts';
import { TimeZone } from './zones';

export * from './database-url';
export * from './redis-url';

/** Wrong guesses never shut out a right one, so only its length protects the admin key. */
export const MIN_ADMIN_KEY_LENGTH = 32;

export class ConfigError extends Error {}

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

function listOf(item: z.ZodType<string, string>): z.ZodType<string[]> {
  return z
    .string()
    .default('')
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item));
}

/** Stays text, since the launcher passes it on. */
function urlFor(parseUrl: (text: string) => unknown): z.ZodType<string> {
  return z
    .string()
    .trim()
    .superRefine((text, context) => {
      try {
        parseUrl(text);
      } catch (error) {
        if (!(error instanceof BadUrl)) throw error;
        context.addIssue(error.message);
      }
    });
}

const Origin = z
  .string()
  .transform((origin) => origin.replace(/\/$/, '').toLowerCase())
  .refine(
    (origin) => origin === '*' || /^[a-z][a-z\d+.-]*:\/\/[^/?#*]+$/.test(origin),
    'must list origins such as https://app.example.com, or be *',
  );

const Network = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
  error: 'must list IP addresses or ranges such as 10.0.0.0/8',
});

const Variables = z.object({
  HOST: z.union([z.hostname(), z.ipv6()], { error: 'must be a host name or an IP address' }).default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(3000),
  REDIS_URL: urlFor(parseRedisUrl).optional(),
  DATABASE_URL: urlFor(parseDatabaseUrl).optional(),
  DAYMARK_DATA_DIR: z.string().default('.daymark'),
  DAYMARK_ADMIN_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'must be printable ASCII without spaces')
    .min(
      MIN_ADMIN_KEY_LENGTH,
      `must have at least ${MIN_ADMIN_KEY_LENGTH} characters; \`openssl rand -hex 24\` makes one`,
    )
    .optional(),
  // An unknown TZ leaves Intl without a zone, and the machine then runs on UTC.
  DAYMARK_TIME_ZONE: TimeZone.default(() =>
    TimeZone.catch('UTC').parse(Intl.DateTimeFormat().resolvedOptions().timeZone),
  ),
  DAYMARK_NAMESPACE: z
    .string()
    .regex(/^[\w.:-]{1,64}$/, 'must be 1 to 64 letters, digits or any of _ . : -')
    .default('daymark'),
  DAYMARK_CORS_ORIGINS: listOf(Origin),
  DAYMARK_TRUSTED_PROXIES: listOf(Network),
  DAYMARK_USER_REQUESTS_PER_MINUTE: wholeNumber(1, 1e9).default(120),
  DAYMARK_FAILED_SIGN_INS_PER_MINUTE: wholeNumber(1, 1e9).default(100),
  DAYMARK_WEBHOOK_PRIVATE_NETWORKS: listOf(Network),
  DAYMARK_JOURNAL_LIMIT_MB: wholeNumber(1, 1e6).default(1024),
  DAYMARK_OUTBOX_LIMIT: wholeNumber(16, 1e9).default(2_000_000),
});

/** The launcher supplies these three where the operator does not. */
const ServerVariables = Variables.required({ REDIS_URL: true, DATABASE_URL: true, DAYMARK_ADMIN_KEY: true });

export type Settings = z.output<typeof Variables>;
export type Config = Readonly<z.output<typeof ServerVariables>>;
export const CONFIG = Symbol('Config');

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  return parse(Variables, env);
}

export function readConfig(env: NodeJS.ProcessEnv): Config {
  return parse(ServerVariables, env);
}

function parse<T>(schema: z.ZodType<T>, env: NodeJS.ProcessEnv): T {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== ''));
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => {
    const name = String(path[0]);
    const value = given[name];
    if (value === undefined) return `${name} is not set`;
    return /_(URL|KEY)$/.test(name) ? `${name} ${message}` : `${name} is "${value}", but ${message}`;
  });
  throw new ConfigError(`Bad configuration: ${faults.join('; ')}.`);
}
