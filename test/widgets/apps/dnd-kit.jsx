import { DndContext, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import { SortableContext, useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { CARDS, moved } from './shared/app';
import { mount, useModel } from './shared/react';

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { padding: 12, border: '1px solid', transform: CSS.Transform.toString(transform), transition };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

mount(() => {
  const [{ order }, set] = useModel({ order: CARDS });
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { distance: 5 } }));
  const drop = ({ active, over }) =>
    over && active.id !== 'Delta' && set('order')(moved(order, order.indexOf(active.id), order.indexOf(over.id)));
  return (
    <DndContext sensors={sensors} onDragEnd={drop}>
      <SortableContext items={order}>
        {order.map((id) => (
          <Card key={id} id={id} />
        ))}
      </SortableContext>
    </DndContext>
  );
});
