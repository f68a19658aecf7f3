import type { Product } from './products';
import { findExecutables } from './search-path';

export interface PackageManager {
  command: string;
  source: keyof Product['packages'];
  needsRoot: boolean;
  /** Whether Daymark runs it by itself, or only suggests it. */
  isAutomatic: boolean;
  /** The arguments of each call. */
  calls(packageName: string, folder: string): string[][];
}

function conda(command: string): PackageManager {
  return {
    command,
    source: 'conda',
    needsRoot: false,
    isAutomatic: true,
    calls: (name, folder) => [['create', '-y', '-p', folder, '--override-channels', '-c', 'conda-forge', name]],
  };
}

function suggested(command: 'dnf' | 'pacman' | 'apk', verb: string): PackageManager {
  return { command, source: command, needsRoot: true, isAutomatic: false, calls: (name) => [[verb, name]] };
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
    calls: (name) => [['update'], ['install', '-y', '--no-install-recommends', name]],
  },
  { command: 'brew', source: 'brew', needsRoot: false, isAutomatic: true, calls: (name) => [['install', name]] },
  suggested('dnf', 'install'),
  suggested('pacman', '-S'),
  suggested('apk', 'add'),
];

export function presentManagers(): PackageManager[] {
  return MANAGERS.filter(({ command }) => findExecutables([command]).length > 0);
}
