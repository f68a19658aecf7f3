export type { Row } from './imports/reading/table';
export { TransferModule } from './transfer.module';
