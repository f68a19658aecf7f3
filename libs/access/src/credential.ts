import { hash } from 'node:crypto';
import { forbidden, Problem, type Caller, type Permission } from '@daymark/http';

/** A caller, with all that it may do. */
export interface Credential extends Caller {
  /** The ids of the programs that it is limited to. */
  readonly programs?: readonly string[];
  /** The user that it is limited to. */
  readonly userId?: string;
}

export interface PathParameters {
  readonly program?: string;
  readonly userId?: string;
}

const NEEDS: Record<Permission, string> = {
  public: 'no credential',
  'user:read': 'a key or a user token',
  'user:protect': 'a server key with full access, a support key with maxGrant, or a user token that is not read-only',
  'user:write': 'a server key with full access, or a user token that is not read-only',
  key: 'a key',
  'server:read': 'a server key',
  'server:export': 'a server key with full or read access',
  'server:excuse': 'a server key with full or support access',
  'server:grant': 'a server key with full access, or a support key with maxGrant',
  'server:write': 'a server key with full access',
  'server:manage': 'the admin key, or a server key with manage access',
  admin: 'the admin key',
};

/** Looks nothing up, so a refusal does not tell whether the program or the user exists. */
export function authorize(credential: Credential, permission: Permission | undefined, path: PathParameters): void {
  const { permissions, programs, userId } = credential;
  if (permission === undefined) throw forbidden('This route declares no permission, so it is closed.');
  if (!permissions.includes(permission)) throw forbidden(`This route needs ${NEEDS[permission]}.`);
  if (programs && permission !== 'key' && (path.program === undefined || !programs.includes(path.program))) {
    throw forbidden('The credential is not for this program.');
  }
  if (userId !== undefined && path.userId !== undefined && path.userId !== userId) {
    throw forbidden('The token is for another user.');
  }
}

/** Credentials are stored and looked up by this, so the time that a look-up takes tells nothing about them. */
export function digestOf(secret: string): string {
  return hash('sha256', secret, 'base64');
}

export function unauthorized(detail: string): Problem {
  return new Problem(401, 'unauthorized', detail);
}
