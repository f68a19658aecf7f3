import { Threads } from '@daymark/tasks';
import { Deployment } from '../support/deployment';

/** A main thread whose worker does nothing unasked, so that the outbox stays as long as a test makes it. */
class MainThread extends Threads {
  readonly onDrain = jest.fn();

  override streamOnWorker(name, work) {
    return (input, stopping) => {
      if (name === 'drain-outbox') this.onDrain();
      return work(input, stopping);
    };
  }
}

let deployment: Deployment;
let [api, threads] = [];
beforeAll(async () => {
  deployment = await Deployment.create();
  threads = new MainThread('main');
  ({ api } = await deployment.start({ threads }));
});
afterAll(() => deployment.stop());
beforeEach(() => threads.onDrain.mockReset());

async function balanceAfterGrantBehind(checkIns: number) {
  const program = await api.createProgram({ rewards: { cycle: [10] } });
  await program.checkInAll(Array.from({ length: checkIns }, (_, index) => `u${index}`));
  const user = program.user(`u${checkIns - 1}`);
  expect((await user.request('points', { amount: 5, reason: 'Welcome' })).status).toBe(201);
  return (await user.get()).points;
}

test('a grant behind a few check-ins stores them on its own thread', async () => {
  expect(await balanceAfterGrantBehind(3)).toBe(15);
  expect(threads.onDrain).not.toHaveBeenCalled();
});

test('a grant behind many check-ins leaves storing them to the worker', async () => {
  expect(await balanceAfterGrantBehind(1000)).toBe(15);
  expect(threads.onDrain).toHaveBeenCalled();
});

test('a grant does not fail with the worker', async () => {
  threads.onDrain.mockImplementation(() => {
    throw new Error('No connection');
  });
  expect(await balanceAfterGrantBehind(1000)).toBe(15);
  expect(threads.onDrain).toHaveBeenCalled();
});
