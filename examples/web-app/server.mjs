// A stand-in for your app: it knows who is signed in, and mints their token. The key never leaves this process.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createClient } from 'daymark/client';

const { DAYMARK_URL = 'http://127.0.0.1:3000', DAYMARK_KEY, DAYMARK_PROGRAM = 'daily', PORT = '8080' } = process.env;
if (!DAYMARK_KEY) {
  console.error('Set DAYMARK_KEY to a server key, which the console makes under Keys.');
  process.exit(1);
}

const daymark = createClient({ url: DAYMARK_URL, key: DAYMARK_KEY });
const page = readFileSync(new URL('index.html', import.meta.url), 'utf8').replace('http://127.0.0.1:3000', DAYMARK_URL);

/** Take the user from your own session here, never from something that the browser may choose. */
function signedInUser() {
  return 'alice';
}

const server = createServer(async (request, response) => {
  if (request.method !== 'POST' || request.url !== '/check-in-token') {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    return;
  }
  try {
    const { token } = await daymark.createToken({ program: DAYMARK_PROGRAM, userId: signedInUser() });
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ token }));
  } catch (error) {
    console.error(`No token: ${error.message}`);
    response.writeHead(502).end();
  }
});
server.listen(Number(PORT), '127.0.0.1', () => console.log(`Open http://127.0.0.1:${server.address().port}`));
