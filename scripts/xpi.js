// Firefox keeps an add-on only if it was installed from an archive.
import { filesIn, writeArchive } from './lib/archive.js';

await writeArchive('dist/firefox.xpi', filesIn('dist/firefox'));
