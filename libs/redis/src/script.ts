import { createHash } from 'node:crypto';

export class Script {
  readonly source: string;
  readonly sha: string;

  /** The helpers go in after the first line, since Redis wants `#!lua` at the very start. */
  constructor(source: string, ...helpers: string[]) {
    const [shebang, ...body] = source.split('\n');
    this.source = [shebang, ...helpers, ...body].join('\n');
    this.sha = createHash('sha1').update(this.source).digest('hex');
  }
}
