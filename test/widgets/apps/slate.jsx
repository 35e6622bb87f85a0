import { createEditor, Node } from 'slate';
import { Editable, Slate, withReact } from 'slate-react';
import { put } from './shared/app';
import { mount } from './shared/react';

const editor = withReact(createEditor());
mount(() => (
  <Slate
    editor={editor}
    initialValue={[{ children: [{ text: 'Old' }] }]}
    onValueChange={(blocks) => put('letter', blocks.map(Node.string).join('\n'))}
  >
    <Editable aria-label="Letter" placeholder="Write here" />
  </Slate>
));
