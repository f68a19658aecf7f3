import { userIdOf } from '@daymark/common';
import { Programs, type Program } from '@daymark/program';
import type { Occasion, UserId } from '@daymark/rules';
import { createParamDecorator, Injectable, type ExecutionContext, type PipeTransform } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** Whose member changes, who asks, and when on the program's clock. The rules take it as their occasion. */
export interface Act extends Occasion {
  readonly program: Program;
  /** The name of the caller's key, or empty where Daymark acts by itself. */
  readonly by: string;
}

export function actOn(program: Program, userId: UserId, by = '', now = program.now()): Act {
  return { program, rules: program.rules, userId, now, by };
}

/** The caller's act on the member in the path. */
export function actOf(request: FastifyRequest, programs: Programs): Act | Promise<Act> {
  const { program: id } = request.params as { program: string };
  const on = (program: Program): Act => actOn(program, userIdOf(request), request.caller.name);
  const cached = programs.cached(id);
  return cached ? on(cached) : programs.get(id).then(on);
}

@Injectable()
class ActPipe implements PipeTransform {
  constructor(private readonly programs: Programs) {}

  transform(request: FastifyRequest): Act | Promise<Act> {
    return actOf(request, this.programs);
  }
}

const WholeRequest = createParamDecorator((_: unknown, context: ExecutionContext): unknown =>
  context.switchToHttp().getRequest(),
);

/** `actOf` as a handler's parameter. */
export function Acting(): ParameterDecorator {
  return WholeRequest(ActPipe);
}
