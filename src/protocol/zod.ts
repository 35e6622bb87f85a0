import * as z from 'zod';

// Zod compiles validators with `new Function` unless told not to, which an extension's CSP forbids.
z.config({ jitless: true });

export { z };
