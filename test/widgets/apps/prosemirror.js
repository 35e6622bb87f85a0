import 'prosemirror-view/style/prosemirror.css';
import { exampleSetup } from 'prosemirror-example-setup';
import { schema } from 'prosemirror-schema-basic';
import { EditorState, Plugin } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import { put, root } from './shared/app';

const textOf = (doc) => doc.textBetween(0, doc.content.size, '\n');
const telling = new Plugin({ view: () => ({ update: ({ state }) => put('letter', textOf(state.doc)) }) });
const limit = new Plugin({ filterTransaction: ({ doc }) => textOf(doc).length <= 80 });
const doc = schema.node('doc', null, [schema.node('paragraph', null, schema.text('Old'))]);
const plugins = [...exampleSetup({ schema, menuBar: false }), telling, limit];
new EditorView(root, { state: EditorState.create({ doc, plugins }), attributes: { 'aria-label': 'Letter' } });
