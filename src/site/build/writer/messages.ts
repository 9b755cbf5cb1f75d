import type { SiteWriter } from './site-writer.ts';

export type Method = keyof SiteWriter;
export type Call = [method: Method, args: unknown[]];

/** An error travels as its fields, since a copy would lose them. */
export interface ErrorFields {
  message: string;
  stack?: string;
  fix?: string;
}

/** Answers a list of calls with the result of the last. */
export type Answer = { result: unknown } | { error: ErrorFields };

/** The states of the lock on the folder that is being written. */
export const [FREE, WRITING, CLOSED] = [0, 1, 2];
