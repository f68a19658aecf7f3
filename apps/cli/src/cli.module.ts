import { Module } from '@nestjs/common';
import { ServeCommand } from './serve/serve.command';

@Module({ providers: [ServeCommand] })
export class CliModule {}
