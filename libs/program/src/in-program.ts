import { createParamDecorator, Injectable, type ExecutionContext, type PipeTransform } from '@nestjs/common';
import type { Program } from './program';
import { Programs } from './programs';

@Injectable()
class ProgramPipe implements PipeTransform {
  constructor(private readonly programs: Programs) {}

  transform(id: string): Promise<Program> {
    return this.programs.get(id);
  }
}

/** The program's id in the path, whether or not there is such a program. */
export const ProgramIdInPath = createParamDecorator(
  (_: unknown, context: ExecutionContext): string =>
    context.switchToHttp().getRequest<{ params: { program: string } }>().params.program,
);

/** The program in the path, or 404. */
export function InProgram(): ParameterDecorator {
  return ProgramIdInPath(ProgramPipe);
}
