import { sendProblem } from '@daymark/http';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { authorize, digestOf, unauthorized, type Credential, type PathParameters } from './credential';
import { looksLikeServerKey } from './keys/key';
import { Keys } from './keys/keys';
import { Limits } from './limits/limits';
import { looksLikeToken } from './tokens/token-signer';
import { Tokens } from './tokens/tokens';

/** Swagger registers these itself, so they cannot declare a permission. */
const API_DOCS = /^\/(docs(\/|$)|openapi\.json$)/;

/** Checks every request's credential before its body is read. A route that declares no permission is closed. */
@Injectable()
export class Gate {
  constructor(
    private readonly keys: Keys,
    private readonly tokens: Tokens,
    private readonly limits: Limits,
    { httpAdapter }: HttpAdapterHost,
  ) {
    const fastify = httpAdapter.getInstance<FastifyInstance>();
    fastify.decorateRequest('caller');
    fastify.addHook('onRequest', (request, reply, done) => {
      const refuse = (error: unknown): void => sendProblem(reply, error);
      let lookUp: Promise<void> | undefined;
      try {
        lookUp = this.admit(request);
      } catch (error) {
        refuse(error);
        return;
      }
      if (lookUp) lookUp.then(() => done(), refuse);
      else done();
    });
  }

  /** Returns a promise only for a credential that this process has not seen. */
  private admit(request: FastifyRequest): Promise<void> | undefined {
    const { url, config } = request.routeOptions;
    const { permission } = config;
    if (url === undefined || permission === 'public' || (permission === undefined && API_DOCS.test(url))) return;
    const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (secret === undefined) throw unauthorized('Send a key or a user token as "Authorization: Bearer <key>".');

    const letIn = (credential: Credential): void => {
      authorize(credential, permission, request.params as PathParameters);
      request.caller = credential;
    };
    const digest = digestOf(secret);
    const known = this.recognize(digest);
    if (!known) return this.lookUp(secret, digest, request.ip).then(letIn);
    letIn(known);
    return undefined;
  }

  private recognize(digest: string): Credential | undefined {
    const key = this.keys.withDigest(digest);
    if (key && this.keys.hasExpired(key)) throw unauthorized('The key has expired.');
    if (key) return key;
    const claims = this.tokens.withDigest(digest);
    if (!claims) return undefined;
    const credential = this.tokens.credentialOf(claims);
    this.limits.countUserRequest(`${claims.programKey}:${claims.sub}`);
    return credential;
  }

  /** The limit on failures comes last, so that it never shuts out a valid credential that shares the address. */
  private async lookUp(secret: string, digest: string, address: string): Promise<Credential> {
    if (looksLikeServerKey(secret)) await this.keys.catchUp();
    else if (looksLikeToken(secret)) await this.tokens.learn(secret, digest);
    const credential = this.recognize(digest);
    if (credential) return credential;
    this.limits.countFailedSignIn(address);
    throw unauthorized('The key or token is not valid.');
  }
}
