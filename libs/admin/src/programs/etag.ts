import { hash } from 'node:crypto';
import { Problem } from '@daymark/http';
import { ProgramSettings } from '@daymark/program';

/** Parsing puts the fields in one order, whichever they were stored in. */
export function etagOf(settings: ProgramSettings): string {
  return `"${hash('sha256', JSON.stringify(ProgramSettings.parse(settings))).slice(0, 20)}"`;
}

/** A proxy that compresses answers marks their tags as weak, and a shell eats their quotes, so neither counts. */
function bare(tag: string): string {
  return tag.trim().replace(/^W\/|"/g, '');
}

/** `settings` is undefined for a program that does not exist. */
export function checkIfMatch(header: string | undefined, settings: ProgramSettings | undefined): void {
  if (header === undefined) return;
  if (!settings) throw new Problem(412, 'settings_changed', 'If-Match was sent, but there is no such program.');
  const accepted = ['*', bare(etagOf(settings))];
  if (header.split(',').some((tag) => accepted.includes(bare(tag)))) return;
  throw new Problem(412, 'settings_changed', 'The settings have changed since they were read. Read them again.');
}
