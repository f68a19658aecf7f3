import { Locks } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { KeyedTasks } from '../keyed-tasks';
import { WebhookClient } from './webhook-client';
import { WebhookSender } from './webhook-sender';

/** Starts a sender for each webhook that has work, on one replica at a time. */
@Injectable()
export class WebhookDispatcher implements BeforeApplicationShutdown {
  private readonly senders = new KeyedTasks<string>();

  constructor(
    private readonly locks: Locks,
    private readonly client: WebhookClient,
    private readonly sender: WebhookSender,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    await this.client.close();
    await this.senders.finished();
  }

  @Task('send-webhooks', 'Sends events to webhooks', 250)
  async poll(stopping: AbortSignal): Promise<void> {
    for (const id of await this.sender.webhooksWithWork()) {
      this.senders.start(id, stopping, () =>
        this.locks.holdIfFree(`webhook:${id}`, () => this.sender.sendAll(id, stopping)),
      );
    }
    this.senders.throwIfFailing();
  }
}
