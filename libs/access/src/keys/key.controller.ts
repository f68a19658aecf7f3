import { Allow, From, type Caller } from '@daymark/http';
import { Body, Controller, Delete, Get, Header, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { KeyBody, KeyList, KeysQuery, NewKeyAnswer } from './key.schemas';
import { KeyService } from './key.service';

@ApiTags('Credentials')
@Controller('v1/keys')
export class KeyController {
  constructor(private readonly keys: KeyService) {}

  @Get()
  @Allow('admin', 'List the server keys')
  @ApiOkResponse({ type: KeyList })
  listKeys(@Query() query: KeysQuery): Promise<KeyList> {
    return this.keys.list(query);
  }

  @Post()
  @Header('cache-control', 'no-store')
  @Allow('admin', 'Create a server key')
  @ApiCreatedResponse({ type: NewKeyAnswer })
  createKey(@From() caller: Caller, @Body() body: KeyBody): Promise<NewKeyAnswer> {
    return this.keys.create(body, caller.name);
  }

  @Delete(':id')
  @HttpCode(204)
  @Allow('admin', 'Revoke a server key, and the user tokens that it minted')
  @ApiNoContentResponse()
  revokeKey(@From() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.keys.revoke(id, caller.name);
  }
}
