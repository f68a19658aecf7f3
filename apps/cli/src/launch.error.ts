/** A failure whose message tells the user all they need, so it is shown without a stack. */
export class LaunchError extends Error {
  override readonly name = 'LaunchError';
}
