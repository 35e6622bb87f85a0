import { draggable, dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/element/adapter';
import { attachClosestEdge, extractClosestEdge } from '@atlaskit/pragmatic-drag-and-drop-hitbox/closest-edge';
import { add, CARDS, put } from './shared/app';

const list = add(`<div>${CARDS.map((card) => `<div class="card" style="padding: 12px">${card}</div>`).join('')}</div>`);
for (const element of list.children) {
  draggable({ element });
  dropTargetForElements({
    element,
    canDrop: ({ source }) => source.element !== element && source.element.textContent !== 'Delta',
    getData: ({ input }) => attachClosestEdge({}, { element, input, allowedEdges: ['top', 'bottom'] }),
    onDrop({ source, self }) {
      element[extractClosestEdge(self.data) === 'top' ? 'before' : 'after'](source.element);
      put(
        'order',
        [...list.children].map(({ textContent }) => textContent),
      );
    },
  });
}
