import { z } from 'zod';

/** Lower case only, since the tables compare text without regard to case. */
export const Name = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_.:-]{0,63}$/, 'must be 1 to 64 lower-case letters, digits or any of _ . : -');
