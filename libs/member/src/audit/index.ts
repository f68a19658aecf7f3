export * from './bitmap.repository';
export * from './evidence';
export * from './member-mender';
export * from './sighting.repository';
export * from './trace.repository';
export { daysOfRecord } from './known-days';
