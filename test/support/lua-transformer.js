const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');

// Gives tests a Lua file's text, as the build does. From the text that Jest passes, it has cut the `#!lua` line.
module.exports = {
  getCacheKey: (_source, path) => createHash('sha1').update(readFileSync(path)).digest('hex'),
  process: (_source, path) => ({ code: `module.exports = ${JSON.stringify(readFileSync(path, 'utf8'))};` }),
};
