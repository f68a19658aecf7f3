const { default: Sequencer } = require('@jest/test-sequencer');

/** Short files that run for long. Without timings from an earlier run, Jest would start them last. */
const LONG = /test\/(chaos\/chaos|model\/\w+|archive\/archive|deploy\/(cluster|sentinel))\.spec/;

module.exports = class LongFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).toSorted((a, b) => LONG.test(b.path) - LONG.test(a.path));
  }
};
