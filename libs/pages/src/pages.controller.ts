import { join } from 'node:path';
import { Allow } from '@daymark/http';
import fastifyStatic from '@fastify/static';
import { Controller, Get, Param, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiExcludeController } from '@nestjs/swagger';
import type { FastifyInstance, FastifyReply } from 'fastify';

/** This file lies three folders deep both in the source and in the bundle. */
const BUILT = join(__dirname, '../../../dist/apps');
const CONSOLE = join(BUILT, 'console');

/** The console holds the admin key, so it may load and reach only this service. Its components set inline styles. */
const CONSOLE_HEADERS = {
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
};

/** The built console and widget. They hold no data, so they need no credential. */
@ApiExcludeController()
@Controller()
export class PagesController {
  constructor({ httpAdapter }: HttpAdapterHost) {
    void httpAdapter
      .getInstance<FastifyInstance>()
      .register(fastifyStatic, { root: CONSOLE, serve: false, preCompressed: true });
  }

  /** Relative, so that it also works under a proxy's prefix. */
  @Get(['', 'console'])
  @Allow('public', 'Go to the console')
  goToConsole(@Res() reply: FastifyReply): void {
    reply.redirect('console/', 302);
  }

  @Get('console/*')
  @Allow('public', 'Load the console')
  async getConsole(@Param('*') path: string, @Res() reply: FastifyReply): Promise<void> {
    // The names of assets change with their content.
    const caching = path.startsWith('assets/') ? { maxAge: '365d', immutable: true } : {};
    await reply.headers(CONSOLE_HEADERS).sendFile(path || 'index.html', caching);
  }

  @Get('widget.js')
  @Allow('public', 'Load the widget')
  async getWidget(@Res() reply: FastifyReply): Promise<void> {
    // A page on another origin may load a module only with this header.
    await reply
      .header('access-control-allow-origin', '*')
      .sendFile('widget.js', join(BUILT, 'widget'), { maxAge: '5m' });
  }
}
