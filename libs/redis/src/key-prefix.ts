import type { Config } from '@daymark/common';

/** Part of every key. A release that changes what a key holds raises it. */
const FORMAT_VERSION = 1;

export function keyPrefixOf(config: Pick<Config, 'DAYMARK_NAMESPACE'>): string {
  return `${config.DAYMARK_NAMESPACE}:${FORMAT_VERSION}:`;
}
