/** Holds the next call of a provider's method that `isWanted`, until the test releases it. It then runs as it is. */
export function holdAt(provider, method: string, isWanted = (..._args) => true) {
  const original = provider[method].bind(provider);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const reached = new Promise((resolve) => {
    const spy = jest.spyOn(provider, method);
    const holdNext = () =>
      spy.mockImplementationOnce(async (...args) => {
        if (isWanted(...args)) {
          resolve(args);
          await released;
        } else holdNext();
        return original(...args);
      });
    holdNext();
  });
  return { reached, release };
}
