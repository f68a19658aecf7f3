// Both stores as text, which any version of their servers can load.

/** One INSERT for each table with rows. */
export async function dumpMysql(mysql) {
  const literal = (value) => (Buffer.isBuffer(value) ? `X'${value.toString('hex')}'` : mysql.escape(value));
  const statements = [];
  for (const [table] of await mysql.query({ sql: 'SHOW TABLES', rowsAsArray: true })) {
    const rows = await mysql.query(`SELECT * FROM \`${table}\``);
    if (rows.length === 0) continue;
    const columns = Object.keys(rows[0]).map((name) => `\`${name}\``);
    const values = rows.map((row) => `(${Object.values(row).map(literal).join(',')})`);
    statements.push(`INSERT INTO \`${table}\` (${columns.join(',')}) VALUES\n${values.join(',\n')};\n`);
  }
  return statements.join('');
}

/** The commands that write every key again. An argument that is not plain text is `{ hex }`. */
export async function dumpRedis(redis) {
  const commands = [];
  for (const key of (await redis.keys('*')).sort()) {
    // A lock would have run out before the next start.
    if (key.includes(':lock:')) continue;
    commands.push(...(await commandsFor(redis, key)));
    const ttl = await redis.pttl(key);
    if (ttl > 0) commands.push(['PEXPIRE', key, String(ttl)]);
  }
  return commands.map((command) => command.map(encode));
}

async function commandsFor(redis, key) {
  const type = await redis.type(key);
  switch (type) {
    case 'string':
      return [['SET', key, await redis.getBuffer(key)]];
    case 'hash':
      return [['HSET', key, ...(await redis.callBuffer('HGETALL', key))]];
    case 'zset': {
      const membersAndScores = await redis.zrangeBuffer(key, 0, -1, 'WITHSCORES');
      return [['ZADD', key, ...membersAndScores.reverse()]];
    }
    case 'stream':
      return (await redis.xrangeBuffer(key, '-', '+')).map(([id, fields]) => ['XADD', key, id, ...fields]);
    default:
      throw new Error(`${key} is a ${type}, which cannot be dumped yet.`);
  }
}

function encode(argument) {
  const bytes = Buffer.from(argument);
  return /^[ -~]*$/.test(bytes.toString()) ? bytes.toString() : { hex: bytes.toString('hex') };
}
