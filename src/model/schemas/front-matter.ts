import * as z from 'zod';
import { anyTexts, numeric, text } from './parts.ts';

const pageKeys = {
  title: text.optional().describe('The heading of the page. Default: its first heading, else its file name.'),
  description: text.optional().describe('One sentence for indexes and search engines.'),
  order: numeric.optional().describe('Its place in the navigation: lower numbers come first.'),
};

export const pageSchema = z.strictObject(pageKeys);

export const guideSchema = z.strictObject({
  ...pageKeys,
  goal: text
    .optional()
    .describe('What a reader of this guide wants, such as "Answer more queries". Shown on the front page.'),
});

/** A study's keys apart from its figures, whose keys depend on the kinds. */
export const studyKeys = {
  ...pageKeys,
  title: text.describe('The heading of the study, such as `title: Flat or tree`.'),
  question: text.optional().describe('The question that the study answers.'),
  topic: text.optional().describe('Groups the index and the navigation.'),
  data: text.optional().describe('The dataset: results for data/results.csv.'),
  varied: anyTexts.optional().describe('What was varied. Inline Markdown. Default: derived from the figures.'),
  fixed: anyTexts.default([]).describe('What was held fixed. Inline Markdown.'),
  notes: anyTexts.default([]).describe('Further notes on the method. Inline Markdown.'),
  guides: anyTexts.default([]).describe('The ids of related guides.'),
};

export type StudyKeys = z.output<z.ZodObject<typeof studyKeys>>;
