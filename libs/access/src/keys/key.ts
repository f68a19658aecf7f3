import { randomBytes } from 'node:crypto';
import type { Permission } from '@daymark/http';
import type { Credential } from '../credential';

export const ADMIN_NAME = 'admin';
export const ACCESS_LEVELS = ['manage', 'full', 'support', 'read'] as const;
export type Access = (typeof ACCESS_LEVELS)[number];

const LOOK: Permission[] = ['user:read', 'key', 'server:read'];
const GIVE: Permission[] = ['user:protect', 'server:grant'];
const READ: Permission[] = [...LOOK, 'server:export'];
const SUPPORT: Permission[] = [...LOOK, 'server:excuse'];
const FULL: Permission[] = [...READ, 'server:excuse', ...GIVE, 'user:write', 'server:write'];
const MANAGE: Permission[] = [...FULL, 'server:manage'];
const PERMISSIONS: Record<Access, Permission[]> = { manage: MANAGE, full: FULL, support: SUPPORT, read: READ };

export interface StoredKey {
  readonly id: string;
  readonly name: string;
  readonly digest: string;
  readonly access: Access;
  readonly programs: string[] | null;
  readonly maxGrant: number | null;
  readonly expiresAt: number | null;
  readonly createdAt: number;
}

/** The admin key or a server key. */
export interface Key extends Credential {
  /** The user tokens that the key mints name it by this. */
  readonly id: string;
  readonly digest: string;
  /** In real time, also where the key is for a sandbox. */
  readonly expiresAt: number;
}

export function adminKey(id: string, digest: string): Key {
  return { id, digest, role: 'admin', name: ADMIN_NAME, permissions: [...MANAGE, 'admin'], expiresAt: Infinity };
}

export function serverKey({ id, digest, name, access, programs, maxGrant, expiresAt }: StoredKey): Key {
  const permissions = access === 'support' && maxGrant !== null ? [...SUPPORT, ...GIVE] : PERMISSIONS[access];
  const limits = { programs: programs ?? undefined, maxGrant: maxGrant ?? undefined, expiresAt: expiresAt ?? Infinity };
  return { id, digest, role: 'server', name, permissions, ...limits };
}

/** The prefix lets people and secret scanners recognise a key. */
export function newSecret(): string {
  return `dmk_${randomBytes(32).toString('hex')}`;
}

export function looksLikeServerKey(secret: string): boolean {
  return /^dmk_[0-9a-f]{64}$/.test(secret);
}
