import { createRequire } from 'node:module';

/** Required rather than imported, since its types would make the linter judge every test's rows of cases. */
export const sharp = createRequire(import.meta.url)('sharp');
