import { DndProvider, useDrag, useDrop } from 'react-dnd';
import { HTML5Backend } from 'react-dnd-html5-backend';
import { CARDS, moved } from './shared/app';
import { mount, useModel } from './shared/react';

function Card({ id, move }) {
  const [, drag] = useDrag({ type: 'card', item: { id } });
  const [, drop] = useDrop({ accept: 'card', hover: (item) => item.id !== id && move(item.id, id) });
  return (
    <div ref={(node) => void drag(drop(node))} style={{ padding: 12 }}>
      {id}
    </div>
  );
}

function Bin({ name, accept, onDrop }) {
  const [, drop] = useDrop({ accept, drop: onDrop });
  return (
    <section ref={(node) => void drop(node)} aria-label={name} style={{ height: 60, flex: 1, border: '1px solid' }} />
  );
}

mount(() => {
  const [{ order }, set] = useModel({ order: CARDS });
  const move = (id, to) => set('order')(moved(order, order.indexOf(id), order.indexOf(to)));
  return (
    <DndProvider backend={HTML5Backend}>
      <div style={{ display: 'flex' }}>
        <div style={{ flex: 1 }}>
          {order.map((id) => (
            <Card key={id} id={id} move={move} />
          ))}
        </div>
        <Bin name="Archive" accept="card" onDrop={({ id }) => set('order')(order.filter((each) => each !== id))} />
        <Bin name="Photos" accept="photo" />
      </div>
    </DndProvider>
  );
});
