import { serialize } from 'node:v8';
import type { MessagePort } from 'node:worker_threads';
import type { PageAddress, ParsedPage } from '../../../load/page.ts';
import { digestOf } from './digest.ts';

/** Parsed pages as bytes, by `pageKey`. */
export type PackedPages = Map<string, Uint8Array>;

export interface ParsingJob {
  root: string;
  addresses: PageAddress[];
  /** Takes each page's key and bytes. */
  port: MessagePort;
  /** How many pages the main thread has taken from the start of the list. */
  reached: Int32Array;
}

export const pageKey = (address: PageAddress, text: string): string => digestOf(JSON.stringify(address) + text);

/** Null for a page that V8 cannot copy, which is then parsed each time. */
export function packed(page: ParsedPage): Uint8Array | null {
  try {
    return serialize(page);
  } catch {
    return null;
  }
}
