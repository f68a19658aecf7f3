/**
 * How far the local clock is ahead, at the least. The server read its own at some point between the question and
 * the answer, so a slow network or a busy event loop cannot pass for skew.
 */
export function clockSkewMs(askedAt: number, serverTime: number, answeredAt: number): number {
  return Math.min(Math.max(serverTime, askedAt), answeredAt) - serverTime;
}
