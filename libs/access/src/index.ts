export * from './access.module';
export * from './keys/key.repository';
export * from './keys/keys';
export * from './tokens/cutoffs';
