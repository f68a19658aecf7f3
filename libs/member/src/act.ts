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

@Injectable()
class ActPipe implements PipeTransform {
  constructor(private readonly programs: Programs) {}

  async transform(request: FastifyRequest<{ Params: { program: string } }>): Promise<Act> {
    return actOn(await this.programs.get(request.params.program), userIdOf(request), request.caller.name);
  }
}

const WholeRequest = createParamDecorator((_: unknown, context: ExecutionContext): unknown =>
  context.switchToHttp().getRequest(),
);

/** The caller's act on the member in the path. */
export function Acting(): ParameterDecorator {
  return WholeRequest(ActPipe);
}
