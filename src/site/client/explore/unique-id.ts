import { useState } from 'preact/hooks';

let count = 0;

/** An id that no other panel has. Preact's `useId` starts again in each, since each is a tree of its own. */
export const useUniqueId = (): string => useState(() => `explore-${++count}`)[0];
