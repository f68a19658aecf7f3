import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, getSchemaPath, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { cleanupOpenApiDoc } from 'nestjs-zod';
import { ProblemBody } from './problem';

const METHODS = ['get', 'put', 'patch', 'post', 'delete'] as const;

const PATH_PARAMETERS: Record<string, string> = {
  program: "The program's id. The first start creates `daily`.",
  userId: 'Your own id for the user: 1 to 128 bytes of UTF-8.',
};

/** Serves `/openapi.json`, and `/docs` from the installed copy of Swagger UI. */
export function serveApiDocs(app: INestApplication, version: string): void {
  SwaggerModule.setup('docs', app, () => describeApi(app, version), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Daymark API',
    swaggerOptions: { validatorUrl: null },
  });
}

export function describeApi(app: INestApplication, version: string): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Daymark')
    .setDescription('Daily check-ins, streaks and rewards. Errors are `application/problem+json` with a stable `code`.')
    .setVersion(version)
    .addBearerAuth({ type: 'http', bearerFormat: undefined })
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    extraModels: [ProblemBody],
    operationIdFactory: (_controller, method) => method,
  });

  for (const [path, item] of Object.entries(document.paths)) {
    const shared = Object.entries(PATH_PARAMETERS)
      .filter(([name]) => path.includes(`{${name}}`))
      .map(([name, description]) => ({
        name,
        description,
        in: 'path' as const,
        required: true,
        schema: { type: 'string' },
      }));
    for (const operation of METHODS.flatMap((method) => item[method] ?? [])) {
      operation.parameters = [...shared, ...(operation.parameters ?? [])];
      operation.responses.default = {
        description: 'An error',
        content: { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemBody) } } },
      };
    }
  }
  const cleaned = cleanupOpenApiDoc(document);
  for (const [name, schema] of Object.entries(cleaned.components?.schemas ?? {})) {
    if (!name.endsWith('Body')) requireDefaults(schema as Shape);
  }
  return cleaned;
}

interface Shape {
  properties?: Record<string, Shape>;
  required?: string[];
  default?: unknown;
}

/** An answer always has the fields that a request may leave to their defaults. */
function requireDefaults(schema: Shape): void {
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if ('default' in field) schema.required = [...new Set([...(schema.required ?? []), name])];
    requireDefaults(field);
  }
}
