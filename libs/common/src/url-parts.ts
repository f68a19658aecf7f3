import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { isAbsolute } from 'node:path';

/** Its message follows the variable's name. It quotes nothing, since any part of a bad URL may be a password. */
export class BadUrl extends Error {}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new BadUrl('has a % that begins no escape; write a % itself as %25');
  }
}

export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

/** Node sends no TLS server name unless it is told to, and hosted stores are often routed by it. An address is no name. */
export function serverNameOf(host: string): string | undefined {
  return isIP(host) === 0 ? host : undefined;
}

/** A misspelt option is refused, or it could leave a connection without TLS. Unlike in a form, + stays +. */
export function optionsOf<Name extends string>(query: string, names: readonly Name[]): Partial<Record<Name, string>> {
  const options: Partial<Record<Name, string>> = {};
  for (const pair of query.replace(/^\?/, '').split('&').filter(Boolean)) {
    const name = names.find((known) => pair.startsWith(`${known}=`));
    if (name === undefined) throw new BadUrl(`has an unknown option; this form of URL takes ${names.join(', ')}`);
    options[name] = decoded(pair.slice(name.length + 1));
  }
  return options;
}

/** The certificates in the file that a `ca` option names. */
export function readAuthority(path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  if (!isAbsolute(path)) throw new BadUrl('must give ca as an absolute path');
  try {
    const pem = readFileSync(path, 'utf8');
    new X509Certificate(pem);
    return pem;
  } catch (error) {
    const { syscall, code = '' } = error as NodeJS.ErrnoException;
    throw new BadUrl(`names a ca file that ${syscall ? `cannot be read (${code})` : 'holds no PEM certificate'}`);
  }
}
