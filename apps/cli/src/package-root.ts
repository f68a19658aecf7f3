import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The checkout or installed package. This file lies at different depths in the source and in the bundle. */
export function packageRoot(): string {
  for (let dir = __dirname; dir !== dirname(dir); dir = dirname(dir)) {
    if (existsSync(join(dir, 'package.json'))) return dir;
  }
  throw new Error(`No package.json above ${__dirname}`);
}
