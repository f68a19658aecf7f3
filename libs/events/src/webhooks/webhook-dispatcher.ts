import { BackgroundLoop, Chores } from '@daymark/common';
import { Locks } from '@daymark/redis';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { KeyedTasks } from '../keyed-tasks';
import { WebhookClient } from './webhook-client';
import { WebhookSender } from './webhook-sender';

const POLL_MS = 250;

/** Starts a sender for each webhook that has work, on one replica at a time. */
@Injectable()
export class WebhookDispatcher implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new BackgroundLoop('Webhooks', POLL_MS, (stopping) => this.poll(stopping));
  private readonly senders = new KeyedTasks<string>('Webhooks');

  constructor(
    private readonly chores: Chores,
    private readonly locks: Locks,
    private readonly client: WebhookClient,
    private readonly sender: WebhookSender,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.start(this.loop);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    await this.client.close();
    await this.senders.finished();
  }

  private async poll(stopping: AbortSignal): Promise<void> {
    for (const id of await this.sender.webhooksWithWork()) {
      this.senders.start(id, stopping, () =>
        this.locks.holdIfFree(`webhook:${id}`, () => this.sender.sendAll(id, stopping)),
      );
    }
  }
}
