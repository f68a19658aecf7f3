import { Task } from '@daymark/tasks';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { KeyedTasks } from '../keyed-tasks';
import { LiveCheck } from './live-check';
import { WebhookClient } from './webhook-client';
import { WebhookSender } from './webhook-sender';

/** Starts a sender for each webhook that has work. */
@Injectable()
export class WebhookDispatcher implements BeforeApplicationShutdown {
  private readonly senders = new KeyedTasks<string>();

  constructor(
    private readonly live: LiveCheck,
    private readonly client: WebhookClient,
    private readonly sender: WebhookSender,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    await this.client.close();
    await this.senders.finished();
  }

  @Task('send-webhooks', 'Sends events to webhooks', 250)
  async poll(stopping: AbortSignal): Promise<void> {
    const ids = await this.sender.webhooksWithWork();
    if (ids.length > 0 && !(await this.live.maySend())) return;
    for (const id of ids) {
      this.senders.start(id, stopping, () => this.sender.sendAll(id, stopping));
    }
    this.senders.throwIfFailing();
  }
}
