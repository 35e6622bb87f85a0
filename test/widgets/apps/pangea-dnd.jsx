import { DragDropContext, Draggable, Droppable } from '@hello-pangea/dnd';
import { CARDS } from './shared/app';
import { mount, useModel } from './shared/react';

const Card = ({ id, index }) => (
  <Draggable draggableId={id} index={index}>
    {({ innerRef, draggableProps, dragHandleProps }) => (
      <div ref={innerRef} {...draggableProps} {...dragHandleProps} style={{ padding: 12, ...draggableProps.style }}>
        {id}
      </div>
    )}
  </Draggable>
);

mount(() => {
  const [{ lists }, set] = useModel({ lists: { Open: CARDS, Finished: [], Locked: [] } });
  function drop({ draggableId, source, destination }) {
    if (!destination) return;
    const next = structuredClone(lists);
    next[source.droppableId].splice(source.index, 1);
    next[destination.droppableId].splice(destination.index, 0, draggableId);
    set('lists')(next);
    report(next);
  }
  return (
    <DragDropContext onDragEnd={drop}>
      {Object.entries(lists).map(([name, cards]) => (
        <Droppable key={name} droppableId={name} isDropDisabled={name === 'Locked'}>
          {({ innerRef, droppableProps, placeholder }) => (
            <section
              ref={innerRef}
              aria-label={name}
              {...droppableProps}
              style={{ float: 'left', width: 200, height: 300, border: '1px solid' }}
            >
              {cards.map((id, index) => (
                <Card key={id} id={id} index={index} />
              ))}
              {placeholder}
            </section>
          )}
        </Droppable>
      ))}
    </DragDropContext>
  );
});
