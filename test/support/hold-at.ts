/** Holds the next call of a provider's method until the test releases it. The method then runs as it is. */
export function holdAt(provider, method: string) {
  const original = provider[method].bind(provider);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const reached = new Promise((resolve) => {
    jest.spyOn(provider, method).mockImplementationOnce(async (...args) => {
      resolve(args);
      await released;
      return original(...args);
    });
  });
  return { reached, release };
}
