import { createRequire } from 'module';
import { bootstrap, ROOT } from './bootstrap.mjs';

bootstrap();

process.chdir(ROOT);
process.env.NODE_ENV = 'test';
createRequire(import.meta.url)('jest').run(process.argv.slice(2));
