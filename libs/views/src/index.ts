export * from './entry.view';
export * from './member.view';
export * from './reward.view';
export * from './zone.query';
