import { DaymarkError } from '@daymark/client';
import { FIELD_NAMES } from './field-names';
import { FIELD_WORDS } from './field-words';
import { PROBLEM_WORDS } from './problem-words';
import { ROW_WORDS } from './row-words';
import type { Params, Template, WordsByCode } from './words';

type Translate = (...template: Template) => string;

interface Coded {
  readonly code: string;
  readonly params?: Params;
}

const PLACEHOLDER = /\{(\w+)\}/g;
/** Smaller numbers, such as years, stay plain. */
const GROUPED_FROM = 10_000;

/** Undefined for an error that another version of the service has worded, as in an old job. */
function word(all: WordsByCode, { code, params = {} }: Coded, t: Translate): string | undefined {
  const words = all[code];
  if (!words) return undefined;
  const template = t(...(typeof words === 'function' ? words(params) : words));
  if ([...template.matchAll(PLACEHOLDER)].some(([, name = '']) => params[name] === undefined)) return undefined;
  return template.replace(PLACEHOLDER, (_, name: string) => {
    const value = params[name];
    return typeof value === 'number' && value >= GROUPED_FROM ? value.toLocaleString('en') : String(value);
  });
}

/** For a job's `error`, or a refused item of a batch. */
export function wordProblem(problem: Coded & { readonly detail: string }, t: Translate): string {
  return word(PROBLEM_WORDS, problem, t) ?? problem.detail;
}

export function wordField(error: Coded & { readonly message: string }, t: Translate): string {
  return word(FIELD_WORDS, error, t) ?? error.message;
}

export function wordRow(row: Coded & { readonly detail: string }, t: Translate): string {
  return word(ROW_WORDS, row, t) ?? row.detail;
}

/** A line for each field at fault, or one for the whole. An error of the console's own is worded already. */
export function wordError(error: Error, t: Translate): string[] {
  if (!(error instanceof DaymarkError)) return [error.message];
  const { code, params, message, errors } = error;
  if (code !== 'invalid_request' || errors.length === 0) return [wordProblem({ code, params, detail: message }, t)];
  return errors.map((fault) => {
    const name = FIELD_NAMES[fault.field.replace(/\[\d+\]$/, '')] ?? [fault.field, fault.field];
    return t(...name) + t(': ', '：') + wordField(fault, t);
  });
}
