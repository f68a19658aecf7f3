import { Module } from '@nestjs/common';
import { ProgramRepository } from './program.repository';
import { Programs } from './programs';

@Module({ providers: [Programs, ProgramRepository], exports: [Programs, ProgramRepository] })
export class ProgramModule {}
