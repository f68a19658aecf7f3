import { Module } from '@nestjs/common';
import { makeCounterProvider } from '@willsoto/nestjs-prometheus';
import { ItemCountRepository } from './item-count.repository';
import { Mirror, RECOVERED_METRIC } from './mirror/mirror';
import { ProgramMirror } from './mirror/program-mirror';
import { ProgramWriter } from './program-writer';
import { ProgramRepository } from './program.repository';
import { Programs } from './programs';
import { RevisionRepository } from './revision.repository';

const RECOVERED = makeCounterProvider({
  name: RECOVERED_METRIC,
  help: 'What MySQL had lost and got back from Redis: a member, an erasure, a program or the keys',
  labelNames: ['what'],
});

const SHARED = [Programs, ProgramWriter, ProgramRepository, ItemCountRepository, RevisionRepository, Mirror, RECOVERED];

@Module({ providers: [...SHARED, ProgramMirror], exports: SHARED })
export class ProgramModule {}
