export { createClient, type Client, type ClientOptions } from './client';
export { DaymarkError } from './error';
export type { Answer, CallOptions, Input, OperationName, Schemas } from './types';
export { verifyWebhook } from './webhooks';
