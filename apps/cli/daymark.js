#!/usr/bin/env node
process.setSourceMapsEnabled(true);
require('../../dist/apps/cli/main.js');
