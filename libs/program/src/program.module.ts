import { Module } from '@nestjs/common';
import { ItemCountRepository } from './item-count.repository';
import { ProgramRepository } from './program.repository';
import { Programs } from './programs';
import { RevisionRepository } from './revision.repository';

@Module({
  providers: [Programs, ProgramRepository, ItemCountRepository, RevisionRepository],
  exports: [Programs, ProgramRepository, ItemCountRepository, RevisionRepository],
})
export class ProgramModule {}
