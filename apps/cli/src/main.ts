import 'reflect-metadata';
import { ConfigError } from '@daymark/common';
import { CommandFactory } from 'nest-commander';
import manifest from '../../../package.json';
import { CliModule } from './cli.module';
import { LaunchError } from './launch.error';
import { report } from './report';

function fail(error: unknown): void {
  if (error instanceof LaunchError || error instanceof ConfigError) report(error.message);
  else console.error(error);
  process.exitCode = 1;
}

CommandFactory.run(CliModule, {
  cliName: 'daymark',
  version: manifest.version,
  logger: ['error'],
  serviceErrorHandler: fail,
}).catch(fail);
