import { defineConfig } from 'vitest/config';

// `--mode installed` runs the tests that install the package from the network, and only those.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'installed' ? 'tests/**/*.installed.ts' : 'tests/**/*.test.ts'],
    globalSetup: 'tests/support/setup.ts',
    testTimeout: mode === 'installed' ? 600_000 : 120_000,
    hookTimeout: mode === 'installed' ? 600_000 : 240_000,
    // Removing the installed packages takes a while.
    teardownTimeout: 120_000,
  },
}));
