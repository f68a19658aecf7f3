import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reservePort } from '../../apps/cli/src/system/ports';

/** A private authority, its certificate for 127.0.0.1 and redis.test, and an authority that has signed nothing. */
export function makeCertificates() {
  const dir = mkdtempSync(join(tmpdir(), 'daymark-tls-'));
  const openssl = (args: string) => execFileSync('openssl', args.split(' '), { cwd: dir, stdio: 'pipe' });
  const make = (name: string, more = '') =>
    openssl(`req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem${more}`);
  make('ca');
  make('stranger');
  make(
    'server',
    ' -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1,DNS:redis.test',
  );
  const [ca, stranger, cert, key] = ['ca.pem', 'stranger.pem', 'server.pem', 'server.key'].map((name) =>
    join(dir, name),
  );
  return {
    dir,
    ca,
    stranger,
    mysqlArgs: [`--ssl-ca=${ca}`, `--ssl-cert=${cert}`, `--ssl-key=${key}`],
    /** Opens a second port, for TLS. A Redis that was built without TLS fails to start, naming `tls-port`. */
    async redisArgs() {
      const port = await reservePort();
      const settings = { port, 'cert-file': cert, 'key-file': key, 'ca-cert-file': ca, 'auth-clients': 'no' };
      const all = Object.entries({ ...settings, cluster: 'yes', replication: 'yes' });
      return { port, args: all.flatMap(([name, value]) => [`--tls-${name}`, String(value)]) };
    },
    remove: () => rmSync(dir, { recursive: true, force: true }),
  };
}
