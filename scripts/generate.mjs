// Writes openapi.json from the server's schemas, and the client's types and routes from that. --check only compares.
import { execFileSync } from 'child_process';
import { existsSync, readFileSync, writeFileSync } from 'fs';
import openapiTS, { astToString } from 'openapi-typescript';
import { ROOT } from './bootstrap.mjs';

const NOTICE = '// Written by `npm run generate` from openapi.json.\n';
const DRAFT = 'dist/openapi.json';

function routesOf({ paths }) {
  const lines = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, { operationId, parameters, ...operation }]) => {
      const takesKey = parameters.some(({ name }) => name === 'Idempotency-Key');
      const isSafe = method !== 'post' || operation['x-repeatable'];
      const isUpload = operation.requestBody?.content['application/octet-stream'];
      const kind = takesKey ? 'keyed' : isSafe ? 'safe' : isUpload ? 'upload' : 'unsafe';
      return `/** ${operation.summary} */\nexport const ${operationId} = ['${method.toUpperCase()}', '${path}', '${kind}'] as const;\n`;
    }),
  );
  return lines.join('');
}

process.chdir(ROOT);
execFileSync('npx', ['nest', 'build', 'server']);
execFileSync(process.execPath, ['dist/apps/server/main.js', '--openapi', DRAFT]);
const api = JSON.parse(readFileSync(DRAFT, 'utf8'));
const files = {
  'openapi.json': `${JSON.stringify(api, null, 2)}\n`,
  'libs/client/src/api/routes.ts': NOTICE + routesOf(api),
  'libs/client/src/api/schema.ts': NOTICE + astToString(await openapiTS(api, { defaultNonNullable: false })),
};

for (const [path, text] of Object.entries(files)) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path} is stale. Run \`npm run generate\`, and commit the result.`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, text);
  }
}
