import type { FilePayload } from '../../messaging/world';
import { Problem } from '../../protocol/problem';
import { closest } from '../dom/tree';
import { fireDrag } from '../input/dragging';
import { commit } from '../input/editing';
import type { Page } from '../page';
import { toWorld } from '../world/channel';
import { transferOf } from '../world/files';
import { pressing } from './activate';
import { type PageAction, type Plan, verdict } from './plan';

const PICKER_MS = 2000;

type Files = FilePayload[];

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

/** For a drop zone, or a control whose script asks for files. A zone shows itself by accepting the drag. */
function offering(page: Page, target: Element, files: Files): Plan {
  const { aim, triggers = [] } = pressing(page, target);
  return {
    aim,
    triggers: [{ control: target, gesture: 'upload' }, ...triggers],
    async run(hand) {
      const { stroke } = hand;
      const drag = (type: string) => fireDrag(aim.element, type, aim, type === 'dragenter' ? files : undefined);
      // A page may take drops anywhere, so a button is pressed rather than dropped on.
      const isZone =
        !target.matches('button, a, [role=button]:not([aria-dropeffect])') &&
        stroke.aside(() => ['dragenter', 'dragover'].map(drag)[1]);
      if (isZone) return void stroke.act(() => drag('drop'));
      stroke.aside(() => drag('dragleave'));
      toWorld.send({ type: 'files', files });
      await hand.click(aim);
      await stroke.settle(PICKER_MS, () => stroke.watch.picker);
      if (!stroke.watch.picker)
        throw new Problem(
          'verification_failed',
          'The target neither takes dropped files nor asked for any when pressed.',
        );
    },
  };
}

export const upload: PageAction<'x.upload'> = (page, target, { files }) => {
  const input = fileInputOf(target);
  const returnValue = () => ({ files: files.map(({ name }) => name) });
  if (!input) return { ...offering(page, target, files), returnValue };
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
