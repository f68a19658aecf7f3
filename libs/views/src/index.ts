export * from './entry.view';
export * from './member.view';
