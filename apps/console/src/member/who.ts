import type { Schemas } from '@daymark/client';

export interface Who {
  readonly program: string;
  readonly userId: string;
}

export interface MemberProps {
  readonly who: Who;
  readonly member: Schemas['MemberAnswer'];
  readonly settings: Schemas['ProgramAnswer'];
}
