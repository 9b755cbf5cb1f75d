import * as z from 'zod';
import { studySchema } from '../kinds/schema.ts';
import { datasetSchema, runSchema } from '../model/schemas/dataset.ts';
import { guideSchema, pageSchema } from '../model/schemas/front-matter.ts';
import { hubSchema } from '../model/schemas/hub.ts';

const SCHEMAS = {
  hub: ['content/hub.yaml', hubSchema],
  dataset: ['data/<dataset>.yaml', datasetSchema],
  run: ['data/<dataset>/<run>.yaml', runSchema],
  study: ["a study's front matter", studySchema],
  guide: ["a guide's front matter", guideSchema],
  page: ["a page's front matter", pageSchema],
} as const;

/** What an author may type, in the draft that editors know best. */
const describeInput = (schema: z.core.$ZodType): z.core.JSONSchema.BaseSchema =>
  z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      if (def.type !== 'map') return;
      // What `named` holds as a Map is typed as a mapping.
      const { $schema: _, ...additionalProperties } = describeInput(def.valueType);
      Object.assign(jsonSchema, { type: 'object', additionalProperties });
    },
  });

/** JSON Schemas for editors, by name. */
export const jsonSchemas = (): Map<string, object> =>
  new Map(
    Object.entries(SCHEMAS).map(([name, [subject, schema]]) => [
      name,
      { title: `perfhub: ${subject}`, ...describeInput(schema) },
    ]),
  );
