import type { UserId } from '@daymark/rules';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { invalidRequest } from './problem';
import { isUserId, USER_ID_RULE } from './schemas';

export const PROGRAM_PATH = 'v1/programs/:program';
export const MEMBER_PATH = `${PROGRAM_PATH}/users/:userId`;

export function userIdOf(request: FastifyRequest): UserId {
  const { userId } = request.params as { userId: string };
  if (!isUserId(userId)) throw invalidRequest({ field: 'userId', code: 'not_a_user_id', message: USER_ID_RULE });
  return userId;
}

/** The user id in the path. */
export const ForUser = createParamDecorator((_: unknown, context: ExecutionContext): UserId =>
  userIdOf(context.switchToHttp().getRequest<FastifyRequest>()),
);
