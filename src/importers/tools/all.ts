import type { Tool } from '../tool.ts';
import { dnsperf } from './dnsperf.ts';
import { fio } from './fio.ts';
import { goTest } from './go-test.ts';
import { googleBenchmark } from './google-benchmark.ts';
import { hyperfine } from './hyperfine.ts';
import { k6 } from './k6.ts';
import { pytestBenchmark } from './pytest-benchmark.ts';
import { wrk } from './wrk.ts';

export const TOOLS: readonly Tool[] = [dnsperf, wrk, k6, hyperfine, fio, googleBenchmark, goTest, pytestBenchmark];
