import { z } from 'zod';

export const GoodsFields = {
  item: z.string().optional(),
  freezes: z.int().optional(),
  makeUpCards: z.int().optional(),
};

export const Choices = z
  .array(z.object({ weight: z.number(), points: z.int(), ...GoodsFields }))
  .readonly()
  .optional()
  .describe('The choices of a draw that are in stock.');

export const BoostView = z
  .object({ name: z.string(), multiplier: z.number() })
  .optional()
  .describe("The day's boost, which the points include.");
