import { Database } from '@daymark/database';
import { Allow, listOf, PROGRAM_PATH, sliceOf, SlicePage } from '@daymark/http';
import { Outbox } from '@daymark/member-store';
import { InProgram, ItemCountRepository, ItemName, type Program } from '@daymark/program';
import type { Goods } from '@daymark/rules';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

class ItemQuery extends createZodDto(z.strictObject(SlicePage)) {}

class ItemList extends createZodDto(
  listOf(
    z.object({
      code: z.string(),
      name: ItemName.optional(),
      imageUrl: z.string().optional(),
      stock: z.int().nullable().describe('Null: no limit.'),
      given: z.int(),
    }),
  ),
) {}

@ApiTags('Rewards')
@Controller(`${PROGRAM_PATH}/items`)
export class ItemController {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly counts: ItemCountRepository,
  ) {}

  @Get()
  @Allow('server:read', 'List the items that the settings name or that were ever given')
  @ApiOkResponse({ type: ItemList })
  async listItems(@InProgram() { key, settings, rules }: Program, @Query() page: ItemQuery): Promise<ItemList> {
    await this.outbox.flushAll();
    const given =
      (await this.database.use((sql) => this.counts.find(sql, [key]))).get(key) ?? new Map<string, number>();
    const described = new Map(Object.entries(settings.items));
    const offered = rules.steps
      .flatMap(({ prize }): readonly Goods[] => ('oneOf' in prize ? prize.oneOf : [prize]))
      .flatMap(({ item }) => item ?? []);
    const codes = new Set([
      ...described.keys(),
      ...offered,
      ...[...given].flatMap(([code, count]) => (count > 0 ? code : [])),
    ]);
    const items = [...codes].sort().map((code) => {
      const { name, imageUrl, stock = null } = described.get(code) ?? {};
      return { code, name, imageUrl, stock, given: given.get(code) ?? 0 };
    });
    return sliceOf(items, page);
  }
}
