import { createClientFor, routes, type Client as WholeClient } from '@daymark/client';
import { isSignedOut, newToken, TIME_LIMIT_MS, whoIn, type TokenSource, type Who } from './token';

const ROUTES = {
  getProgram: routes.getProgram,
  getMember: routes.getMember,
  getCycle: routes.getCycle,
  listBonuses: routes.listBonuses,
  getCalendar: routes.getCalendar,
  quoteRepair: routes.quoteRepair,
  listLedger: routes.listLedger,
  checkIn: routes.checkIn,
  makeUp: routes.makeUp,
  repairStreak: routes.repairStreak,
  addFreeze: routes.addFreeze,
};
export type Client = Pick<WholeClient, keyof typeof ROUTES>;

/** The app now gives tokens for another user than the session's. */
export class OtherUser extends Error {
  constructor(readonly token: string) {
    super();
  }
}

/** Calls Daymark as one user and never as another. It asks for a new token when there is none or it has ended. */
export class Session {
  /** The service's time at its latest answer. */
  serviceTime = NaN;
  private token: Promise<string> | undefined;
  private user: string | undefined;

  constructor(
    private readonly url: string,
    private readonly source: TokenSource,
    token: string | undefined,
  ) {
    this.token = token ? Promise.resolve(token) : undefined;
  }

  /** Has the next call ask the app who is signed in. */
  dropToken(): void {
    if (this.source.getToken || this.source.tokenUrl) this.token = undefined;
  }

  async call<T>(request: (client: Client, who: Who) => Promise<T>): Promise<T> {
    const held = this.token;
    try {
      return await this.attempt(request);
    } catch (error) {
      if (!held || !isSignedOut(error)) throw error;
      if (this.token === held) this.token = undefined;
      return this.attempt(request);
    }
  }

  private async attempt<T>(request: (client: Client, who: Who) => Promise<T>): Promise<T> {
    const asked = (this.token ??= newToken(this.source));
    const key = await asked.catch((error: unknown) => {
      if (this.token === asked) this.token = undefined;
      throw error;
    });
    // A token that was dropped on its way may be the previous user's.
    if (this.token !== asked) return this.attempt(request);
    const who = whoIn(key);
    if ((this.user ??= JSON.stringify(who)) !== JSON.stringify(who)) throw new OtherUser(key);
    // The card retries by itself, and says so meanwhile.
    const options = { url: this.url, key, retries: 0, timeoutMs: TIME_LIMIT_MS, fetch: this.fetch };
    return request(createClientFor(ROUTES, options), who);
  }

  private readonly fetch: typeof fetch = async (...request) => {
    const response = await fetch(...request);
    this.serviceTime = Date.parse(response.headers.get('date') ?? '') || Date.now();
    return response;
  };
}
