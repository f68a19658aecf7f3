export * as routes from './api/routes';
export { createClient, createClientFor, type Client, type ClientOptions } from './client';
export { DaymarkError } from './error';
export type { Answer, CallOptions, Input, OperationName, Schemas } from './types';
export { verifyWebhook, verifyWebhookBatch } from './webhooks';
