const path = require('node:path');
const nodeExternals = require('webpack-node-externals');
const { projects } = require('./nest-cli.json');

const libraries = Object.entries(projects).filter(([, project]) => project.type === 'library');

module.exports = (defaults) => ({
  ...defaults,
  devtool: 'source-map',
  // Otherwise each use of an import goes through a getter.
  optimization: { ...defaults.optimization, concatenateModules: true },
  // The Redis module names Nest 10 as its peer. Bundled, it cannot bring a second Nest into an installed package.
  // It imports tslib, which is why that is among the dependencies.
  externals: [nodeExternals({ allowlist: [/^@liaoliaots\/nestjs-redis/] })],
  resolve: {
    extensions: ['.ts', '.js'],
    alias: Object.fromEntries(
      libraries.map(([name, { sourceRoot }]) => [`@daymark/${name}$`, path.resolve(sourceRoot)]),
    ),
  },
  module: {
    rules: [
      { test: /\.ts$/, loader: 'swc-loader' },
      { test: /\.lua$/, type: 'asset/source' },
    ],
  },
  // Types are checked by `npm run typecheck`, not on every start.
  plugins: [],
});
