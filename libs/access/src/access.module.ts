import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { Cors } from './cors';
import { Gate } from './gate';
import { KeyMirror } from './keys/key-mirror';
import { KeyController } from './keys/key.controller';
import { KeyRepository } from './keys/key.repository';
import { KeyService } from './keys/key.service';
import { Keys } from './keys/keys';
import { OwnKeyController } from './keys/own-key.controller';
import { Limits } from './limits/limits';
import { CutoffRepository } from './tokens/cutoff.repository';
import { Cutoffs } from './tokens/cutoffs';
import { FriendPrints } from './tokens/friend-prints';
import { TokenSigner } from './tokens/token-signer';
import { TokenController } from './tokens/token.controller';
import { Tokens } from './tokens/tokens';

@Module({
  imports: [MemberStoreModule, ProgramModule],
  controllers: [KeyController, OwnKeyController, TokenController],
  providers: [
    Cors,
    CutoffRepository,
    Cutoffs,
    FriendPrints,
    Gate,
    Keys,
    KeyMirror,
    KeyRepository,
    KeyService,
    Limits,
    Tokens,
    TokenSigner,
  ],
})
export class AccessModule {}
