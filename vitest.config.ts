import { defineConfig } from 'vitest/config';

// `--mode installed` runs the tests that install the package from the network, and only those.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'installed' ? 'tests/**/*.installed.ts' : 'tests/**/*.test.ts'],
    globalSetup: 'tests/support/setup.ts',
    // Vitest would leave one core idle, and many of these tests only wait for a child process.
    maxWorkers: '100%',
    testTimeout: mode === 'installed' ? 600_000 : 120_000,
    hookTimeout: mode === 'installed' ? 600_000 : 240_000,
    // Removing the installed packages takes a while.
    teardownTimeout: 120_000,
  },
}));
