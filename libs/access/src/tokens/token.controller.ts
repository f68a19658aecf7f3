import { Allow, ForUser, From, MEMBER_PATH, Repeatable } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Body, Controller, Header, Post } from '@nestjs/common';
import { ApiBody, ApiCreatedResponse, ApiTags } from '@nestjs/swagger';
import type { Key } from '../keys/key';
import { TokenAnswer, TokenBody } from './token.schemas';
import { Tokens } from './tokens';

@ApiTags('Credentials')
@Controller(MEMBER_PATH)
export class TokenController {
  constructor(private readonly tokens: Tokens) {}

  @Post('tokens')
  @Header('cache-control', 'no-store')
  @Allow('server:read', "Mint a token for the user's phone or browser")
  @Repeatable()
  @ApiBody({ type: TokenBody, required: false })
  @ApiCreatedResponse({ type: TokenAnswer })
  createToken(
    @From() key: Key,
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Body() body: TokenBody,
  ): Promise<TokenAnswer> {
    return this.tokens.mint(key, program, userId, body);
  }
}
