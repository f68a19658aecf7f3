import { describeError } from '@daymark/common';
import { ReplyError } from 'ioredis';

/** Answers of a server that is only busy, full or failing over for now. */
const PASSING_REPLY =
  /^(LOADING|BUSY|MASTERDOWN|CLUSTERDOWN|TRYAGAIN|MOVED|ASK|OOM|MISCONF|NOREPLICAS|ERR max number of clients)/;
/** Node passes on OpenSSL's names for what can be wrong with a certificate or a handshake. */
const TLS_FAILURE = /CERT|UNABLE_TO_(GET|VERIFY)|^ERR_(SSL|TLS)_/;

/** Whether Redis is there, but is set up so that it cannot be used. That is no outage, and waiting does not end it. */
export function isRefusal(error: unknown): error is NodeJS.ErrnoException {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return error instanceof ReplyError ? !PASSING_REPLY.test(message) : TLS_FAILURE.test(code);
}

/** Redis repeats the arguments of a command that it does not know, and that command may be AUTH. */
export function describeRefusal(error: unknown): string {
  return describeError(error).replace(/(, with args.*|\.)$/, '');
}
