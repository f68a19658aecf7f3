// Gives tests a Lua file's text, as the build does.
module.exports = { process: (source) => ({ code: `module.exports = ${JSON.stringify(source)};` }) };
