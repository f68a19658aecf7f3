import { Allow, From, PROGRAM_PATH, type Caller } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Put, Query } from '@nestjs/common';
import { ApiAcceptedResponse, ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import {
  DeliveriesQuery,
  DeliveryAnswer,
  DeliveryList,
  NewWebhookAnswer,
  ResendBody,
  WebhookAnswer,
  WebhookBody,
  WebhookList,
  WebhookPath,
  WebhooksQuery,
} from './webhook.schemas';
import { WebhookService } from './webhook.service';

@ApiTags('Webhooks')
@Controller(`${PROGRAM_PATH}/webhooks`)
export class WebhookController {
  constructor(private readonly webhooks: WebhookService) {}

  @Post()
  @Allow('server:manage', 'Create a webhook, which gets the events from now on')
  @ApiCreatedResponse({ type: NewWebhookAnswer })
  createWebhook(
    @InProgram() program: Program,
    @From() caller: Caller,
    @Body() body: WebhookBody,
  ): Promise<NewWebhookAnswer> {
    return this.webhooks.create(program, body, caller.name);
  }

  @Get()
  @Allow('server:manage', 'List the webhooks')
  @ApiOkResponse({ type: WebhookList })
  listWebhooks(@InProgram() program: Program, @Query() query: WebhooksQuery): Promise<WebhookList> {
    return this.webhooks.list(program, query);
  }

  @Put(':id')
  @Allow('server:manage', "Change a webhook's URL and types. Its secret and its deliveries stay")
  @ApiOkResponse({ type: WebhookAnswer })
  replaceWebhook(
    @InProgram() program: Program,
    @From() caller: Caller,
    @Param() path: WebhookPath,
    @Body() body: WebhookBody,
  ): Promise<WebhookAnswer> {
    return this.webhooks.replace(program, path.id, body, caller.name);
  }

  @Delete(':id')
  @HttpCode(204)
  @Allow('server:manage', 'Remove a webhook and its deliveries')
  removeWebhook(@InProgram() program: Program, @From() caller: Caller, @Param() path: WebhookPath): Promise<void> {
    return this.webhooks.remove(program, path.id, caller.name);
  }

  @Get(':id/deliveries')
  @Allow('server:manage', "List a webhook's deliveries, latest event first")
  @ApiOkResponse({ type: DeliveryList })
  listDeliveries(
    @InProgram() program: Program,
    @Param() path: WebhookPath,
    @Query() query: DeliveriesQuery,
  ): Promise<DeliveryList> {
    return this.webhooks.listDeliveries(program, path.id, query);
  }

  @Post(':id/deliveries')
  @HttpCode(202)
  @Allow('server:manage', 'Send an event of the last 7 days again')
  @ApiAcceptedResponse({ type: DeliveryAnswer })
  resendEvent(
    @InProgram() program: Program,
    @Param() path: WebhookPath,
    @Body() body: ResendBody,
  ): Promise<DeliveryAnswer> {
    return this.webhooks.resend(program, path.id, body.eventId);
  }
}
