import { ArchiveService, RebuildService, VerifyService } from '@daymark/archive';
import type { JobRun } from '@daymark/common';
import type { Program } from '@daymark/program';
import { parseMonth, type DayRange, type Month } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { ImportRequest } from '../imports/file-stager';
import { ImportService } from '../imports/import.service';
import { Resettler } from '../programs/resettler';

/** Each kind of job, with the options that are stored for it as JSON. */
interface JobOptions {
  archive: { readonly month?: string };
  verify: { readonly month?: string; readonly nightly?: DayRange };
  repair: { readonly month?: string };
  rebuild: object;
  resettle: object;
  import: ImportRequest;
}

type Kind = keyof JobOptions;
export type JobRequest<K extends Kind = Kind> = { [P in K]: { readonly kind: P } & JobOptions[P] }[K];

/** Returns the job's result. A job that is cut short is run again from its start, so it must bear that. */
type Performer<K extends Kind> = (program: Program, request: JobRequest<K>, run: JobRun) => Promise<object>;

function monthIn({ month }: { readonly month?: string }): Month | undefined {
  return month === undefined ? undefined : parseMonth(month);
}

/** What each kind of job does. */
@Injectable()
export class JobKinds {
  private readonly performers: { readonly [K in Kind]: Performer<K> };

  constructor(
    archive: ArchiveService,
    verifier: VerifyService,
    rebuilder: RebuildService,
    importer: ImportService,
    resettler: Resettler,
  ) {
    this.performers = {
      archive: (program, request, run) => archive.archiveNow(program, monthIn(request), run),
      verify: (program, request, run) =>
        request.nightly
          ? verifier.verifyQuickly(program, request.nightly, run)
          : verifier.verify(program, monthIn(request), run),
      repair: (program, request, run) => verifier.repair(program, monthIn(request), run),
      rebuild: (program, _, run) => rebuilder.rebuild(program, run),
      resettle: (program, _, run) => resettler.resettle(program, run),
      import: (program, request, run) => importer.run(program, request, run),
    };
  }

  perform<K extends Kind>(program: Program, request: JobRequest<K>, run: JobRun): Promise<object> {
    return this.performers[request.kind](program, request, run);
  }
}
