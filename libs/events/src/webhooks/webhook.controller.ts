import { Allow, PROGRAM_PATH } from '@daymark/http';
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
  @Allow('admin', 'Create a webhook, which gets the events from now on')
  @ApiCreatedResponse({ type: NewWebhookAnswer })
  createWebhook(@InProgram() program: Program, @Body() body: WebhookBody): Promise<NewWebhookAnswer> {
    return this.webhooks.create(program, body);
  }

  @Get()
  @Allow('admin', 'List the webhooks')
  @ApiOkResponse({ type: WebhookList })
  listWebhooks(@InProgram() program: Program, @Query() query: WebhooksQuery): Promise<WebhookList> {
    return this.webhooks.list(program, query);
  }

  @Put(':id')
  @Allow('admin', "Change a webhook's URL and types. Its secret and its deliveries stay")
  @ApiOkResponse({ type: WebhookAnswer })
  replaceWebhook(
    @InProgram() program: Program,
    @Param() path: WebhookPath,
    @Body() body: WebhookBody,
  ): Promise<WebhookAnswer> {
    return this.webhooks.replace(program, path.id, body);
  }

  @Delete(':id')
  @HttpCode(204)
  @Allow('admin', 'Remove a webhook and its deliveries')
  removeWebhook(@InProgram() program: Program, @Param() path: WebhookPath): Promise<void> {
    return this.webhooks.remove(program, path.id);
  }

  @Get(':id/deliveries')
  @Allow('admin', "List a webhook's deliveries, latest event first")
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
  @Allow('admin', 'Send an event of the last 7 days again')
  @ApiAcceptedResponse({ type: DeliveryAnswer })
  resendEvent(
    @InProgram() program: Program,
    @Param() path: WebhookPath,
    @Body() body: ResendBody,
  ): Promise<DeliveryAnswer> {
    return this.webhooks.resend(program, path.id, body.eventId);
  }
}
