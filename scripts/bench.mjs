import { execFileSync, spawnSync } from 'child_process';
import { bootstrap, ROOT } from './bootstrap.mjs';

bootstrap();

process.chdir(ROOT);
execFileSync('npx', ['nest', 'build', 'bench'], { stdio: ['ignore', 2, 2] });
const { status } = spawnSync(process.execPath, ['dist/apps/bench/main.js', ...process.argv.slice(2)], {
  stdio: 'inherit',
});
process.exit(status ?? 1);
