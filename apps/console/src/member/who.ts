export interface Who {
  readonly program: string;
  readonly userId: string;
}
