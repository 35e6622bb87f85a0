import { registerRichText } from '@lexical/rich-text';
import { $getRoot, createEditor } from 'lexical';
import { add, put } from './shared/app';

const editor = createEditor();
editor.setRootElement(add('<div contenteditable role="textbox" aria-label="Letter" style="min-height: 60px"></div>'));
registerRichText(editor);
const lines = () =>
  $getRoot()
    .getChildren()
    .map((block) => block.getTextContent());
editor.registerUpdateListener(({ editorState }) => put('letter', editorState.read(lines).join('\n')));
