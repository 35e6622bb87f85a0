import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';
import { put, root } from './shared/app';

new EditorView({
  doc: 'let old;',
  parent: root,
  extensions: [
    basicSetup,
    javascript(),
    EditorView.theme({ '&': { height: '200px' } }),
    EditorView.contentAttributes.of({ 'aria-label': 'Source' }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && put('code', state.doc.toString())),
  ],
});
