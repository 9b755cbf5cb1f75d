import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'vitest';

/** The first of these programs that is on PATH. */
export const programNamed = (...names: string[]): string | undefined =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** Stands in for a suite whose browser is missing. It is skipped, unless PERFHUB_REQUIRE_BROWSER=1. */
export function skipWithout(name: string, missing: string): void {
  test(name, ({ skip }) => {
    if (process.env.PERFHUB_REQUIRE_BROWSER === '1') throw new Error(missing);
    process.stderr.write(`Skipped the browser tests of ${name}. ${missing}\n`);
    skip(missing);
  });
}
