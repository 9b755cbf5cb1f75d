import type { Tool } from '../tool.ts';
import { dnsperf } from './dnsperf.ts';

export const TOOLS: readonly Tool[] = [dnsperf];
