import * as monaco from 'monaco-editor';
import { add, put } from './shared/app';

// Its workers only serve language features, and without one it does their work itself.
window.MonacoEnvironment = { getWorker: () => new Worker('data:text/javascript,') };
monaco.languages.register({ id: 'curly' });
monaco.languages.setLanguageConfiguration('curly', {
  brackets: [
    ['{', '}'],
    ['[', ']'],
    ['(', ')'],
  ],
});

for (const [ariaLabel, options] of Object.entries({
  Source: {},
  Classic: { editContext: false },
  Locked: { readOnly: true },
})) {
  const editor = monaco.editor.create(add('<div style="height: 160px"></div>'), {
    value: 'let old;\nold = 1;',
    language: 'curly',
    ariaLabel,
    ...options,
  });
  editor.onDidChangeModelContent(() => put(ariaLabel, editor.getValue()));
}
