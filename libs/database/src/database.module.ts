import { Global, Module } from '@nestjs/common';
import { Database } from './database';
import { Installation } from './installation';

@Global()
@Module({ providers: [Database, Installation], exports: [Database, Installation] })
export class DatabaseModule {}
