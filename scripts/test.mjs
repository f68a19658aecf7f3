import { createRequire } from 'module';
import { bootstrap, ROOT } from './bootstrap.mjs';

bootstrap();

process.chdir(ROOT);
process.env.NODE_ENV = 'test';
// For Jest's workers. Each suite loads the service anew and is soon over, so optimizing it costs more than it saves.
process.execArgv.push('--liftoff-only', '--single-threaded-gc', '--max-semi-space-size=64');
if (process.versions.node.startsWith('20.')) process.execArgv.push('--interrupt-budget=1000000');
createRequire(import.meta.url)('jest').run(process.argv.slice(2));
