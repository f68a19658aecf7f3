import { createClientFor, DaymarkError, routes, type Client as WholeClient, type Schemas } from '@daymark/client';

const ROUTES = {
  getProgram: routes.getProgram,
  getMember: routes.getMember,
  getCycle: routes.getCycle,
  getCalendar: routes.getCalendar,
  checkIn: routes.checkIn,
  makeUp: routes.makeUp,
  addFreeze: routes.addFreeze,
};
type Client = Pick<WholeClient, keyof typeof ROUTES>;

export interface Who {
  readonly program: string;
  readonly userId: string;
}

/** All that the widget shows. */
export interface Snapshot {
  readonly program: Schemas['ProgramAnswer'];
  readonly member: Schemas['MemberAnswer'];
  readonly cycle: Schemas['CycleList']['items'];
  readonly calendar: Schemas['CalendarAnswer'];
}

export function signedOut(detail: string): DaymarkError {
  return new DaymarkError({ status: 401, code: 'unauthorized', detail });
}

/** A token names its program and its user. Only the service can tell whether it is genuine. */
function whoIn(token: string): Who {
  try {
    const base64 = (token.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/');
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const { aud, sub } = JSON.parse(new TextDecoder().decode(bytes)) as { aud: string; sub: string };
    return { program: aud, userId: sub };
  } catch {
    throw signedOut('The widget needs a user token. Never give a page a key.');
  }
}

/** Calls Daymark as one user, and asks for a new token when there is none or it has ended. */
export class Session {
  constructor(
    private readonly url: string,
    private token: string | undefined,
    private readonly fetchToken: () => Promise<string>,
  ) {}

  async call<T>(request: (client: Client, who: Who) => Promise<T>): Promise<T> {
    const attempt = (key: string): Promise<T> => request(createClientFor(ROUTES, { url: this.url, key }), whoIn(key));
    if (this.token) {
      try {
        return await attempt(this.token);
      } catch (error) {
        if (!(error instanceof DaymarkError) || error.status !== 401) throw error;
      }
    }
    return attempt((this.token = await this.fetchToken()));
  }

  /** `month` is today's unless it is given. */
  load(month: string | undefined, timeZone: string | undefined): Promise<Snapshot> {
    return this.call(async (client, who) => {
      const [program, member, { items: cycle }] = await Promise.all([
        client.getProgram({ program: who.program }),
        client.getMember({ ...who, timeZone }),
        client.getCycle(who),
      ]);
      const calendar = await client.getCalendar({ ...who, month: month ?? member.today.slice(0, 7) });
      return { program, member, cycle, calendar };
    });
  }
}
