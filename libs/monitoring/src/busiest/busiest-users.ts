import { isUserId, type Caller } from '@daymark/http';
import { Task } from '@daymark/tasks';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { BusyUser } from './busiest-users.schemas';
import { RequestTally } from './request-tally';

const MAX_PROGRAM_ID_LENGTH = 40;
/** No user id holds a control character. */
const SEPARATOR = '\n';

/** Watches which users this replica's requests are for. */
@Injectable()
export class BusiestUsers implements OnModuleInit {
  private readonly tally = new RequestTally();

  constructor(private readonly host: HttpAdapterHost) {}

  /** Not in the constructor, so that this hook comes after the one that checks credentials. */
  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().addHook('onRequest', (request, _reply, done) => {
      if (this.tally.takesSample()) this.count(request);
      done();
    });
  }

  @Task('count-busiest-users', 'Ends a second in the count of requests by user', 1000, 'main')
  endSecond(): void {
    this.tally.endSecond();
  }

  top(limit: number): BusyUser[] {
    return this.tally.top(limit).map(([key, requests]) => {
      const end = key.indexOf(SEPARATOR);
      return { program: key.slice(end + 1), userId: key.slice(0, end), requests };
    });
  }

  private count(request: FastifyRequest): void {
    if ((request.caller as Caller | undefined) === undefined) return;
    const { program, userId } = request.params as { program?: string; userId?: string };
    if (program === undefined || userId === undefined) return;
    // The path is not validated yet, and may be kilobytes long.
    if (program.length <= MAX_PROGRAM_ID_LENGTH && isUserId(userId)) this.tally.add(userId + SEPARATOR + program);
  }
}
