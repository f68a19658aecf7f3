import { MetadataScanner, type DiscoveryService } from '@nestjs/core';

type Method = (...args: unknown[]) => unknown;

/** The providers' methods that have metadata under a key: each bound, with its metadata, in the same order everywhere. */
export function methodsMarked(discovery: DiscoveryService, key: symbol): [method: unknown, metadata: unknown][] {
  return discovery
    .getProviders()
    .filter(({ metatype, isFactory }) => metatype && !isFactory)
    .sort((a, b) => String(a.name).localeCompare(String(b.name), 'en'))
    .flatMap(({ instance }: { instance: Record<string, Method> }) =>
      new MetadataScanner()
        .getAllMethodNames(Object.getPrototypeOf(instance) as object)
        .flatMap((name) => instance[name] ?? [])
        .filter((method) => Reflect.hasMetadata(key, method))
        .map((method): [Method, unknown] => [method.bind(instance), Reflect.getMetadata(key, method)]),
    );
}
