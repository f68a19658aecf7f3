import { apply } from 'json-merge-patch';
import { z } from 'zod';

type Json = Record<string, unknown>;

function withoutDefault(schema: z.ZodType): z.ZodType {
  return schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault ? (schema.unwrap() as z.ZodType) : schema;
}

function valueOf(field: z.ZodType): z.ZodType {
  const schema = withoutDefault(field);
  return schema instanceof z.ZodNullable ? (schema.unwrap() as z.ZodType) : schema;
}

function fieldsOf(schema: z.ZodObject): [string, z.ZodType][] {
  return Object.entries(schema.shape as Record<string, z.ZodType>);
}

/** What a patch may hold: the schema's fields and no others, each of them optional or null. */
export function patchOf(schema: z.ZodObject): z.ZodObject {
  const fields = fieldsOf(schema).map(([name, field]): [string, z.ZodType] => {
    const value = valueOf(field);
    // Swagger would take a plain boolean or null for an array.
    if (value instanceof z.ZodBoolean) return [name, z.literal([true, false]).nullish()];
    if (value instanceof z.ZodRecord && value.valueType instanceof z.ZodObject) {
      return [name, z.record(z.string(), patchOf(value.valueType).nullable()).nullish()];
    }
    return [name, (value instanceof z.ZodObject ? patchOf(value) : value).nullish()];
  });
  return z.strictObject(Object.fromEntries(fields));
}

/**
 * RFC 7396, on a target that has all its fields. A null removes a field, which the schema then gives its default.
 * A field that can be null is set to null instead, or `"remindAt": null` would turn reminders on.
 */
export function applyPatch(schema: z.ZodObject, target: object, patch: object): unknown {
  return withNulls(schema, apply(structuredClone(target), patch) as Json);
}

function withNulls(schema: z.ZodObject, merged: Json): Json {
  for (const [name, field] of fieldsOf(schema)) {
    const value = valueOf(field);
    if (merged[name] === undefined && withoutDefault(field) instanceof z.ZodNullable) merged[name] = null;
    else if (merged[name] && value instanceof z.ZodObject) withNulls(value, merged[name] as Json);
  }
  return merged;
}
