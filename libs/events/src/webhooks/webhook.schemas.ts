import { fault } from '@daymark/common';
import { cursorOf, InstantText, limitUpTo, listOf, SlicePage, TextOrNull } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { EventType, EventView } from '../feed/event.schemas';

const MAX_URL_LENGTH = 2000;

const ReceiverUrl = z
  .url({ protocol: /^https?$/, normalize: true, error: 'must be an http or https URL', abort: true })
  .max(MAX_URL_LENGTH)
  .refine(
    (text) => {
      const { username, password } = new URL(text);
      return username === '' && password === '';
    },
    fault('url_with_password', 'must not hold a user name or a password'),
  );

export class WebhookBody extends createZodDto(
  z
    .strictObject({
      url: ReceiverUrl,
      types: z.array(EventType).min(1).max(100).nullable().default(null).describe('Null sends every type.'),
      batchSize: z
        .int()
        .min(1)
        .max(1000)
        .default(1)
        .describe('Above 1, each request has `{ "items": [events] }`, with up to so many.'),
      maxInFlight: z.int().min(1).max(1000).default(256).describe('How many requests each replica may have open.'),
    })
    .meta({ example: { url: 'https://app.example.com/hooks/daymark' } }),
) {}

export class WebhookPath extends createZodDto(z.object({ id: z.string() })) {}

const WebhookView = z.object({
  id: z.string(),
  url: z.string(),
  types: z.array(EventType).nullable(),
  batchSize: z.int(),
  maxInFlight: z.int(),
  disabled: z.boolean().describe('The receiver has answered 410. A `PUT` of the webhook starts it again.'),
  pausedUntil: InstantText.nullable().describe('The receiver has asked for a pause, by 429 or `Retry-After`.'),
  backlog: z.int().describe('Pending deliveries, and the events of any type that it has yet to look at.'),
  lagSeconds: z.int().describe('The age of the oldest event that it has yet to look at.'),
  failedEvents: z.int().describe('Events that were given up: after their retries, or unsent when they left the feed.'),
  failuresInRow: z.int().describe('Failed attempts since the last success.'),
  createdAt: InstantText,
});
export class WebhookAnswer extends createZodDto(WebhookView) {}
export class WebhookList extends createZodDto(listOf(WebhookView)) {}
export class NewWebhookAnswer extends createZodDto(
  WebhookView.extend({ secret: z.string().describe('Verifies the signatures. It is shown only now.') }),
) {}
export class WebhooksQuery extends createZodDto(z.strictObject(SlicePage)) {}

const DeliveryState = z.enum(['pending', 'succeeded', 'failed']);
export type DeliveryState = z.infer<typeof DeliveryState>;

const DeliveryView = z.object({
  event: EventView,
  state: DeliveryState,
  attempts: z.int(),
  lastAttemptAt: InstantText.nullable(),
  nextAttemptAt: InstantText.nullable(),
  status: z.int().nullable().describe('The HTTP status of the last attempt.'),
  error: TextOrNull.describe('Why the last attempt got no answer.'),
});
export class DeliveryAnswer extends createZodDto(DeliveryView) {}
export class DeliveryList extends createZodDto(listOf(DeliveryView)) {}

export class DeliveriesQuery extends createZodDto(
  z.strictObject({
    state: z
      .enum([...DeliveryState.options, 'failing'])
      .optional()
      .describe('`failing` is `failed`, and `pending` after a failed attempt.'),
    limit: limitUpTo(100, 50),
    cursor: cursorOf(z.int().min(0)),
  }),
) {}
export class ResendBody extends createZodDto(
  z.strictObject({ eventId: z.string().max(100) }).meta({ example: { eventId: 'evt_1_42_mk3z8q00' } }),
) {}
