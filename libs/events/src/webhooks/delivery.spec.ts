import { DAY_MS } from '@daymark/rules';
import { afterAttempt, newDelivery } from './delivery';

test('a failing delivery backs off, and is given up after a day', () => {
  const delays = [];
  let delivery = newDelivery(1, 0);
  while (delivery.state === 'pending') {
    const now = delivery.turnAt;
    delivery = afterAttempt(delivery, { status: 500, error: null }, now);
    delays.push(delivery.turnAt - now);
  }
  expect(delays[0]).toBeLessThanOrEqual(5000);
  for (let i = 1; i < 6; i++) expect(delays[i]).toBeGreaterThan(3 * delays[i - 1]);
  expect(delivery.state).toBe('failed');
  expect(delivery.lastAttemptAt).toBeGreaterThanOrEqual(DAY_MS);
  expect(delivery.attempts).toBeLessThan(25);
});
