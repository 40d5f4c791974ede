// Excalidraw's editor, and the function that it opens every file with.

import "@excalidraw/excalidraw/index.css";

import { Excalidraw, loadFromBlob, restoreElements } from "@excalidraw/excalidraw";
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";

window.EXCALIDRAW_ASSET_PATH = "/";
const editor = new Promise((excalidrawAPI) => {
  createRoot(document.getElementById("root")).render(h(Excalidraw, { excalidrawAPI }));
});

window.restore = (elements) => restoreElements(elements, null, { repairBindings: true });

window.show = async (file) => {
  const api = await editor;
  const { elements, appState } = await loadFromBlob(new Blob([JSON.stringify(file)]), null, null);
  api.updateScene({ elements, appState: { viewBackgroundColor: appState.viewBackgroundColor } });
  api.scrollToContent(elements, { fitToViewport: true, viewportZoomFactor: 0.85 });
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  return elements.length;
};

window.select = async (id) =>
  (await editor).updateScene({ appState: { selectedElementIds: { [id]: true } } });
window.scene = async () => (await editor).getSceneElements();
