import { Module } from '@nestjs/common';
import { Gate } from './gate';

@Module({ providers: [Gate] })
export class AccessModule {}
