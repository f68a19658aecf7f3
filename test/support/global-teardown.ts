export default async function stopSharedStores() {
  for (const [variable, store] of globalThis.sharedStores) {
    await store.stop();
    // In watch mode the next run must start its own.
    Reflect.deleteProperty(process.env, variable);
  }
}
