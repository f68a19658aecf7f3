import type { JobRun } from '@daymark/common';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';

/** A job's kind, with the options that are stored for it as JSON. */
export type JobRequest<Options = object> = { readonly kind: string } & Options;

/** Returns the job's result. A job that is cut short is run again from its start, so it must bear that. */
type Performer<Options> = (program: Program, options: Options, run: JobRun) => Promise<object>;

/** What each kind of job does. Each library registers its own kinds, from a constructor. */
@Injectable()
export class JobKinds {
  private readonly performers = new Map<string, Performer<never>>();

  register<Options = object>(kind: string, performer: Performer<Options>): void {
    this.performers.set(kind, performer);
  }

  perform(program: Program, request: JobRequest, run: JobRun): Promise<object> {
    const performer = this.performers.get(request.kind);
    if (!performer) throw new Error(`No library has registered the job kind "${request.kind}"`);
    return performer(program, request as never, run);
  }
}
