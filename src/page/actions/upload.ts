import type { ArgsOf } from '../../protocol/catalogue';
import { closest } from '../dom/tree';
import { fireDrag } from '../input/dragging';
import { commit } from '../input/editing';
import type { Page } from '../page';
import { type PageAction, verdict } from './plan';

type Files = ArgsOf<'x.upload'>['files'];

function transferOf(files: Files): DataTransfer {
  const transfer = new DataTransfer();
  for (const { name, mimeType, base64 } of files) {
    transfer.items.add(
      new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type: mimeType }),
    );
  }
  return transfer;
}

function fileInputOf(target: Element): HTMLInputElement | undefined {
  const label = closest(target, 'label');
  const inside = (target.shadowRoot ?? target).querySelectorAll('input[type=file]');
  const input = [
    target,
    label instanceof HTMLLabelElement ? label.control : null,
    inside.length === 1 ? inside[0] : null,
  ];
  return input.find((each): each is HTMLInputElement => each instanceof HTMLInputElement && each.type === 'file');
}

function checkFits(page: Page, input: HTMLInputElement, files: Files): void {
  if (files.length > 1 && !input.multiple) throw page.reach.misfit(input, 'takes one file');
}

export const upload: PageAction<'x.upload'> = (page, target, { files }) => {
  const input = fileInputOf(target);
  const returnValue = () => ({ files: files.map(({ name }) => name) });
  if (!input) {
    const aim = page.reach.aimToPress(target);
    return {
      aim,
      triggers: [{ control: target, gesture: 'upload' }],
      async run({ stroke }) {
        const transfer = transferOf(files);
        for (const type of ['dragenter', 'dragover', 'drop'])
          stroke.act(() => fireDrag(aim.element, type, aim, transfer));
      },
      returnValue,
    };
  }
  // Pages hide the input behind a button of their own, so it need not show.
  page.reach.checkEnabled(input);
  checkFits(page, input, files);
  let isHandedOver = false;
  return {
    triggers: [{ control: input, gesture: 'upload' }],
    async run({ stroke }) {
      stroke.act(() => {
        input.files = transferOf(files).files;
        isHandedOver = input.files.length === files.length;
        commit(input, true);
      });
    },
    check: () =>
      verdict(
        isHandedOver && input.files?.length === files.length,
        'The page emptied the file input, and showed nothing of the files.',
      ),
    orEvidence: true,
    returnValue,
  };
};
