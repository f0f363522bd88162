/**
 * Makes a library look like a renderer, for a surface whose root is one Table or Chart over `/rows`. It reads no more of
 * the messages than it needs, and checks and copies nothing. `create(box, root, rows)` returns `{update, destroy}`.
 */
export function follow(container, create) {
  const box = container.appendChild(document.createElement('div'));
  let rows;
  let widget;
  return {
    receive(messages) {
      for (const { updateDataModel, updateComponents, deleteSurface } of messages) {
        if (updateDataModel) {
          rows = updateDataModel.value;
          widget?.update(rows);
        }
        if (updateComponents && rows) widget = create(box, updateComponents.components[0], rows);
        if (deleteSurface) {
          widget?.destroy();
          widget = undefined;
        }
      }
    },
  };
}
