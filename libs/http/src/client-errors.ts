import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { invalidRequest, Problem } from './problem';
import { bodyOf } from './problem.filter';
import { FRIENDS_RULE } from './friends';

/** For the URL and the headers together. It holds the most friends with the longest ids, each byte percent-encoded. */
export const MAX_HEAD_BYTES = 256 * 1024;
/** Closing on a client that is still sending would reset the connection, and lose the answer. */
const LINGER_MS = 1000;

function problemOf(error: NodeJS.ErrnoException): Problem {
  if (error.code === 'HPE_HEADER_OVERFLOW') {
    const max = `${MAX_HEAD_BYTES / 1024} KiB`;
    const detail = `The URL and the headers may have ${max} together, and "user" ${FRIENDS_RULE}.`;
    return new Problem(431, 'too_large', detail, { params: { max } });
  }
  if (error.code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return new Problem(408, 'too_slow', 'The request took too long to arrive.');
  return invalidRequest({ field: 'request', code: 'unreadable', message: `is not HTTP: ${error.message}` });
}

/** Answers what Node refuses before there is a request. Node calls it again for each further piece that arrives. */
export function answerClientError(error: NodeJS.ErrnoException, socket: Socket): void {
  if (socket.writableEnded && error.code === 'HPE_HEADER_OVERFLOW') return;
  const problem = problemOf(error);
  const body = JSON.stringify(bodyOf(problem));
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status] ?? ''}`,
    'Content-Type: application/problem+json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  if (socket.writable) socket.end(`${head.join('\r\n')}\r\n\r\n${body}`);
  if (problem.status === 431) setTimeout(() => socket.destroy(), LINGER_MS).unref();
  else socket.destroy();
}
