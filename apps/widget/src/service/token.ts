import { DaymarkError } from '@daymark/client';

/** For every request, the app's own included. */
export const TIME_LIMIT_MS = 10_000;

export interface Who {
  readonly program: string;
  readonly userId: string;
}

export interface TokenSource {
  readonly tokenUrl?: string;
  readonly getToken?: () => Promise<string>;
}

function signedOut(detail: string): DaymarkError {
  return new DaymarkError({ status: 401, code: 'unauthorized', detail });
}

export function isSignedOut(error: unknown): boolean {
  return error instanceof DaymarkError && error.status === 401;
}

/** A token names its program and its user. Only the service can tell whether it is genuine. */
export function whoIn(token: string): Who {
  try {
    const base64 = (token.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/');
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const { aud, sub } = JSON.parse(new TextDecoder().decode(bytes)) as { aud: string; sub: string };
    return { program: aud, userId: sub };
  } catch {
    throw signedOut('The widget needs a user token. Never give a page a key.');
  }
}

/** Asks the app for the token of whoever is signed in now. */
export function newToken(source: TokenSource): Promise<string> {
  const request = new AbortController();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error('No token came in time.'));
      request.abort();
    }, TIME_LIMIT_MS);
    void askApp(source, request.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

async function askApp(source: TokenSource, signal: AbortSignal): Promise<string> {
  const { tokenUrl } = source;
  if (source.getToken) return source.getToken();
  if (!tokenUrl) throw signedOut('The token has ended.');
  const response = await fetch(tokenUrl, { method: 'POST', signal });
  if ([401, 403].includes(response.status)) throw signedOut('The app gave no token.');
  if (!response.ok) throw new Error(`${tokenUrl} answered ${response.status}.`);
  const { token } = (await response.json().catch(() => ({}))) as { token?: string };
  if (!token) throw new Error(`${tokenUrl} must answer a POST with { "token": … }.`);
  return token;
}
