import { Module } from '@nestjs/common';
import { ProgramRepository } from './program.repository';
import { Programs } from './programs';
import { RevisionRepository } from './revision.repository';

@Module({
  providers: [Programs, ProgramRepository, RevisionRepository],
  exports: [Programs, ProgramRepository, RevisionRepository],
})
export class ProgramModule {}
