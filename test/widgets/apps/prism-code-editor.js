import 'prism-code-editor/layout.css';
import 'prism-code-editor/prism/languages/javascript';
import 'prism-code-editor/languages/clike';
import { createEditor } from 'prism-code-editor';
import { defaultCommands } from 'prism-code-editor/commands';
import { put, root } from './shared/app';

createEditor(
  root,
  { language: 'javascript', value: 'let old;', onUpdate: (code) => put('code', code) },
  defaultCommands(),
);
