import { CodeJar } from 'codejar';
import { add, put } from './shared/app';

const element = add('<div aria-label="Source" style="font-family: monospace; min-height: 80px">let old;</div>');
CodeJar(element, () => {}).onUpdate((code) => put('code', code));
