export { AccessModule } from './access.module';
export { KeyRepository } from './keys/key.repository';
export { Keys } from './keys/keys';
export { Cutoffs } from './tokens/cutoffs';
