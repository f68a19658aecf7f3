import type { MemberDeed } from '@daymark/audit';
import { userIdOf } from '@daymark/http';
import type { RuleContext, UserId } from '@daymark/rules';
import { createParamDecorator, Injectable, type ExecutionContext, type PipeTransform } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Program } from './program';
import { Programs } from './programs';

/** Whose member changes, who asks, and when on the program's clock. */
export interface MemberContext extends RuleContext {
  readonly program: Program;
  /** The name of the caller's key, or empty where Daymark acts by itself. */
  readonly by: string;
  /** One of many in a request, which lets single requests go first. */
  readonly isInBatch?: boolean;
  /** For the audit log. See `audited`. */
  readonly deed?: MemberDeed;
}

export function contextFor(program: Program, userId: UserId, by = '', now = program.now()): MemberContext {
  return { program, rules: program.rules, userId, now, by };
}

/** The caller, and the member in the path. */
export function contextOf(request: FastifyRequest, programs: Programs): MemberContext | Promise<MemberContext> {
  const { program: id } = request.params as { program: string };
  const on = (program: Program): MemberContext => contextFor(program, userIdOf(request), request.caller.name);
  const cached = programs.cached(id);
  return cached ? on(cached) : programs.get(id).then(on);
}

@Injectable()
class MemberContextPipe implements PipeTransform {
  constructor(private readonly programs: Programs) {}

  transform(request: FastifyRequest): MemberContext | Promise<MemberContext> {
    return contextOf(request, this.programs);
  }
}

const WholeRequest = createParamDecorator((_: unknown, context: ExecutionContext): unknown =>
  context.switchToHttp().getRequest(),
);

/** `contextOf` as a handler's parameter. */
export function ForMember(): ParameterDecorator {
  return WholeRequest(MemberContextPipe);
}
