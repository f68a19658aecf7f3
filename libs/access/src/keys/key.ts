import { randomBytes } from 'node:crypto';
import type { Permission } from '@daymark/http';
import type { Credential } from '../credential';

export const ADMIN_NAME = 'admin';
export const ACCESS_LEVELS = ['full', 'support', 'read'] as const;
export type Access = (typeof ACCESS_LEVELS)[number];

const READ: Permission[] = ['user:read', 'key', 'server:read'];
const SUPPORT: Permission[] = [...READ, 'server:excuse'];
const FULL: Permission[] = [...SUPPORT, 'user:write', 'server:write'];
const PERMISSIONS: Record<Access, Permission[]> = { full: FULL, support: SUPPORT, read: READ };

export interface StoredKey {
  readonly id: string;
  readonly name: string;
  readonly digest: string;
  readonly access: Access;
  readonly programs: string[] | null;
  readonly createdAt: number;
}

/** The admin key or a server key. */
export interface Key extends Credential {
  /** The user tokens that the key mints name it by this. */
  readonly id: string;
  readonly digest: string;
}

export function adminKey(id: string, digest: string): Key {
  return { id, digest, role: 'admin', name: ADMIN_NAME, permissions: [...FULL, 'admin'] };
}

export function serverKey({ id, digest, name, access, programs }: StoredKey): Key {
  return { id, digest, role: 'server', name, permissions: PERMISSIONS[access], programs: programs ?? undefined };
}

/** The prefix lets people and secret scanners recognise a key. */
export function newSecret(): string {
  return `dmk_${randomBytes(32).toString('hex')}`;
}

export function looksLikeServerKey(secret: string): boolean {
  return /^dmk_[0-9a-f]{64}$/.test(secret);
}
