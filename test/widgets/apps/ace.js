import ace from 'ace-builds';
import 'ace-builds/src-noconflict/mode-javascript';
import { add, put } from './shared/app';

const editor = ace.edit(add('<div style="height: 200px">let old;</div>'), {
  mode: 'ace/mode/javascript',
  useWorker: false,
});
editor.on('change', () => put('code', editor.getValue()));
