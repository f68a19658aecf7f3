import { once } from 'node:events';
import { MessageChannel, Worker, workerData, type MessagePort } from 'node:worker_threads';
import { Chores, type Config } from '@daymark/common';
import type { LoggerService } from '@nestjs/common';
import { register } from 'prom-client';
import { createChoreApp } from './create-app';

/** A port asks for the metrics. */
type Message = MessagePort | 'stop';

/** Runs the chores in a second application, on a thread with its own connections, so that they delay no request. */
export class ChoreThread extends Chores {
  override readonly areHere = false;
  readonly ready: Promise<unknown>;
  /** Rejects if the thread fails. */
  readonly ended: Promise<unknown>;
  private readonly worker: Worker;

  /** `script` must call `doChores` when it is not on the main thread. */
  constructor(script: string) {
    super();
    this.worker = new Worker(script, { workerData: this.memory });
    this.ended = once(this.worker, 'exit');
    this.ready = Promise.race([once(this.worker, 'message'), this.ended]);
  }

  override async metricsElsewhere(): Promise<object[]> {
    // A thread that has ended would neither answer nor close the port.
    if (this.worker.threadId === -1) return [];
    const { port1, port2 } = new MessageChannel();
    this.worker.postMessage(port2 satisfies Message, [port2]);
    // A thread that ends meanwhile closes the port without an answer.
    const answer: unknown[] = await Promise.race([once(port1, 'message'), once(port1, 'close').then(() => [[]])]);
    port1.close();
    return answer[0] as object[];
  }

  async stop(): Promise<void> {
    this.worker.postMessage('stop' satisfies Message);
    await this.ended;
  }
}

export async function doChores(parent: MessagePort, config: Config, logger: LoggerService): Promise<void> {
  // Loading the modules has registered the process's metrics here too, and they would count twice.
  register.clear();
  const app = await createChoreApp(config, logger, new Chores(workerData as SharedArrayBuffer));
  await app.init();
  parent.postMessage('ready');
  await new Promise<void>((stop) => {
    parent.on('message', (message: Message) => {
      if (message === 'stop') stop();
      else void register.getMetricsAsJSON().then((metrics) => message.postMessage(metrics));
    });
  });
  await app.close();
}
