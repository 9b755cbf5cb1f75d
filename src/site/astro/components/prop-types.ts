import * as z from 'zod';
import { COMPONENTS } from '../../../document/components/registry.ts';
import { propTypes } from '../../../model/schemas/props.ts';

/** Outside a hub there is no study of the page for these to default to. */
const NAMING = ['figure', 'study'];

function typeOf(schema: z.ZodType): string {
  const { enum: values, type, anyOf } = z.toJSONSchema(schema, { unrepresentable: 'any' });
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  return (anyOf?.[0]?.type ?? type) === 'boolean' ? 'boolean' : 'string | number';
}

/** Each component's props as the members of a TypeScript interface, for the package's declarations. */
export const componentPropTypes = (): Map<string, string[]> =>
  new Map(
    Object.entries(COMPONENTS).map(([name, { props, holdsProse }]) => {
      const own = Object.entries(props(propTypes) as Record<string, z.ZodType>).map(([prop, schema]) =>
        NAMING.includes(prop) || !schema.safeParse(undefined).success
          ? `${prop}: ${typeOf(schema)}`
          : `${prop}?: ${typeOf(schema)} | undefined`,
      );
      return [name, [...own, 'class?: string | undefined', ...(holdsProse ? ['children?: unknown'] : [])]];
    }),
  );
