// Runs the scenarios of the official MCP conformance suite that apply to this server.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { httpServer, tempFolder } from '../support/server.js';

const SUITE = '@modelcontextprotocol/conformance@0.2.0-alpha.12';
const BOTH = ['tools-list', 'resources-list', 'prompts-list', 'dns-rebinding-protection'];
const SCENARIOS = {
  '2025-11-25': [...BOTH, 'server-initialize', 'ping'],
  '2026-07-28': [
    ...BOTH,
    'caching',
    'http-header-validation',
    'sep-2164-resource-not-found',
    'server-sse-multiple-streams',
    'server-stateless',
  ],
};

if (parseInt(process.versions.node, 10) < 22) throw new Error('The suite needs Node 22 or later.');
const expectedFailures = fileURLToPath(new URL('expected-failures.yml', import.meta.url));
const server = await httpServer();
const totals = { passed: 0, failed: 0 };
for (const [version, scenarios] of Object.entries(SCENARIOS)) {
  for (const scenario of scenarios) {
    const args = [
      'server',
      '--url',
      server.url,
      '--spec-version',
      version,
      '--scenario',
      scenario,
      '--expected-failures',
      expectedFailures,
    ];
    const { status, stdout, stderr } = spawnSync('npx', ['--yes', '--prefer-offline', SUITE, ...args], {
      cwd: tempFolder(),
      encoding: 'utf8',
    });
    console.log(status === 0 ? `ok   ${version} ${scenario}` : `FAIL ${version} ${scenario}\n${stdout}${stderr}`);
    totals[status === 0 ? 'passed' : 'failed']++;
  }
}
await server.stop();
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
