import type { Product } from './products';
import { findExecutables } from './search-path';

export interface PackageManager {
  command: string;
  source: keyof Product['packages'];
  needsRoot: boolean;
  /** Whether Daymark runs it by itself, or only suggests it. */
  isAutomatic: boolean;
  /** The arguments of each call. */
  calls(packages: string[], folder: string): string[][];
}

function conda(command: string): PackageManager {
  return {
    command,
    source: 'conda',
    needsRoot: false,
    isAutomatic: true,
    calls: (packages, folder) => [
      ['create', '-y', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages],
    ],
  };
}

function suggested(command: 'dnf' | 'pacman' | 'apk', verb: string): PackageManager {
  return { command, source: command, needsRoot: true, isAutomatic: false, calls: (packages) => [[verb, ...packages]] };
}

export const MICROMAMBA = conda('micromamba');
const MANAGERS: PackageManager[] = [
  MICROMAMBA,
  conda('mamba'),
  conda('conda'),
  {
    command: 'apt-get',
    source: 'apt',
    needsRoot: true,
    isAutomatic: true,
    calls: (packages) => [['update'], ['install', '-y', '--no-remove', '--no-install-recommends', ...packages]],
  },
  {
    command: 'brew',
    source: 'brew',
    needsRoot: false,
    isAutomatic: true,
    calls: (packages) => [['install', ...packages]],
  },
  suggested('dnf', 'install'),
  suggested('pacman', '-S'),
  suggested('apk', 'add'),
];

export function presentManagers(): PackageManager[] {
  return MANAGERS.filter(({ command }) => findExecutables([command]).length > 0);
}
