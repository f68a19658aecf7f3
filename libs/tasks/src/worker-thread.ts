import { on, once } from 'node:events';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { describeError, Unavailable } from '@daymark/common';
import { Threads, type Stream } from './threads';

/** Each call has a channel of its own. The caller asks for each next value, and closes the channel to give up. */
type Call = { readonly name: string; readonly input: unknown; readonly port: MessagePort };
type Reply = { readonly value: unknown } | { readonly error: string; readonly isUnavailable: boolean } | 'done';

/** The main thread's hold on the worker. */
export class WorkerThread extends Threads {
  readonly ready: Promise<unknown>;
  /** Rejects if the thread fails. */
  readonly ended: Promise<unknown>;
  private readonly worker: Worker;

  /** `script` must call `serve` when it is not on the main thread. Its `workerData` is the shared memory. */
  constructor(script: string) {
    super('main');
    this.worker = new Worker(script, { workerData: this.shared });
    this.ended = once(this.worker, 'exit');
    this.ready = Promise.race([once(this.worker, 'message'), this.ended]);
  }

  /** Answers the main thread's calls, until it says to stop and they have ended. */
  static async serve(parent: MessagePort, { offers }: Threads): Promise<void> {
    const answering = new Set<Promise<unknown>>();
    parent.postMessage('ready');
    for await (const [call] of on(parent, 'message') as AsyncIterable<[Call | 'stop']>) {
      if (call === 'stop') break;
      const answered = answer(call, offers.get(call.name) as Stream);
      answering.add(answered);
      void answered.then(() => answering.delete(answered));
    }
    await Promise.all(answering);
  }

  override streamOnWorker<I, O>(name: string): Stream<I, O> {
    return (input, stopping) => this.call(name, input, stopping) as AsyncIterable<O>;
  }

  async stop(): Promise<void> {
    this.worker.postMessage('stop');
    await this.ended;
  }

  private async *call(name: string, input: unknown, signal: AbortSignal): AsyncIterable<unknown> {
    // A thread that has ended would neither answer nor close the port. One that ends meanwhile closes it.
    if (this.worker.threadId === -1) throw new Unavailable('The worker thread has ended.');
    const { port1: own, port2: port } = new MessageChannel();
    this.worker.postMessage({ name, input, port } satisfies Call, [port]);
    try {
      for await (const [reply] of on(own, 'message', { close: ['close'], signal }) as AsyncIterable<[Reply]>) {
        if (reply === 'done') return;
        if ('error' in reply) throw new (reply.isUnavailable ? Unavailable : Error)(reply.error);
        own.postMessage('next');
        yield reply.value;
      }
      throw new Unavailable('The worker thread has ended.');
    } finally {
      own.close();
    }
  }
}

async function answer({ input, port }: Call, work: Stream): Promise<void> {
  const reply = (message: Reply): void => port.postMessage(message);
  const givenUp = new AbortController();
  // A port hears that it has closed only while it has a listener for messages.
  const asks = on(port, 'message', { close: ['close'] });
  port.once('close', () => givenUp.abort());
  try {
    for await (const value of work(input, givenUp.signal)) {
      reply({ value });
      if ((await asks.next()).done) return;
    }
    reply('done');
  } catch (error) {
    // Callers of the API read an `Unavailable`'s message, but not its cause.
    const isUnavailable = error instanceof Unavailable;
    reply({ error: isUnavailable ? error.message : describeError(error), isUnavailable });
  }
}
