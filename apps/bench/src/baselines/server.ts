import { poolOptions } from '@daymark/database';
import { ConflictException, Controller, Module, Param, Post, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { PrismaMariaDb } from '@prisma/adapter-mariadb';
import { Redis } from 'ioredis';
import { PrismaClient } from '../generated/client';
import { checkInByRecipe } from './recipe';
import { checkInByRow } from './row-per-check-in';

export type BaselineKind = 'empty' | 'recipe' | 'stock' | 'row';

const PATH = 'v1/programs/:program/users/:userId/check-ins';

@Controller()
class EmptyController {
  @Post(PATH)
  checkIn(): object {
    return { ok: true };
  }
}

function controllerFor(checkIn: (userId: string) => Promise<object | null>): Type {
  @Controller()
  class CheckInController {
    @Post(PATH)
    async checkIn(@Param('userId') userId: string): Promise<object> {
      const answer = await checkIn(userId);
      if (!answer) throw new ConflictException();
      return answer;
    }
  }
  return CheckInController;
}

function controllerOf(kind: BaselineKind, storeUrl: string): Type {
  if (kind === 'empty') return EmptyController;
  if (kind === 'row') {
    const prisma = new PrismaClient({ adapter: new PrismaMariaDb(poolOptions(storeUrl)) });
    return controllerFor((userId) => checkInByRow(prisma, userId));
  }
  const redis = new Redis(storeUrl);
  return controllerFor((userId) => checkInByRecipe(redis, userId));
}

/** Runs in a process of its own, and tells its parent where it listens. */
export async function serveBaseline(kind: BaselineKind, storeUrl: string): Promise<void> {
  @Module({ controllers: [controllerOf(kind, storeUrl)] })
  class BaselineModule {}

  const adapter = kind === 'stock' ? new ExpressAdapter() : new FastifyAdapter();
  const app = await NestFactory.create(BaselineModule, adapter, { logger: false });
  await app.listen(0, '127.0.0.1');
  process.on('disconnect', () => process.exit());
  process.send?.(await app.getUrl());
}
