import "./present.css";
import { ReactFlowProvider } from "@xyflow/react";
import { ChevronLeft, ChevronRight, List, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useModel } from "../lib/model";
import { explain } from "../lib/notices";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { SlideList } from "./SlideList";
import { SlideTitle, StepCaption } from "./SlideText";
import { Stage } from "./Stage";
import { useCamera } from "./useCamera";
import { useFullscreen, useSlideKeys, useSwipe } from "./useControls";

/** The room as slides, over the whole screen. */
export function Presentation() {
  return (
    <ReactFlowProvider>
      <Slides />
    </ReactFlowProvider>
  );
}

function Slides() {
  const { present } = useWorkspace();
  const { slides, index, shown } = useModel(present, (state) => state);
  const [listing, setListing] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const camera = useCamera(shown, stage);
  const close = () => dialog.current?.close();
  const closeList = () => {
    setListing(false);
    dialog.current?.focus();
  };
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
    // On a button, the space bar would press it instead of going on.
    dialog.current?.focus();
  }, []);
  useFullscreen(close);
  useSlideKeys({
    L: () => (listing ? closeList() : setListing(true)),
    Escape: listing ? closeList : close,
    "+": camera.zoomIn,
    "=": camera.zoomIn,
    "-": camera.zoomOut,
    F: camera.reset,
  });
  const swipe = useSwipe((by) => (listing ? closeList() : present.step(by)), camera.zoomed);

  return (
    <dialog
      ref={dialog}
      className="presentation"
      aria-label="Presentation"
      tabIndex={-1}
      onClose={() => present.stop()}
    >
      <div className="slide" aria-live="polite" {...swipe}>
        {shown && <SlideTitle shown={shown} />}
        <div ref={stage} className="slide-stage">
          {shown && shown.failure === undefined && <Stage shown={shown} camera={camera} />}
          {shown?.failure !== undefined && (
            <div className="stack" role="alert">
              <p>This view could not be laid out. {explain(shown.failure)}</p>
              <button className="button" onClick={() => present.goTo(index)}>
                Try again
              </button>
            </div>
          )}
        </div>
        {shown && <StepCaption slide={shown.slide} />}
      </div>
      <footer className="row">
        <progress aria-label="Progress" max={slides.length} value={index + 1} />
        <button
          className="button quiet"
          title="All slides (L)"
          aria-expanded={listing}
          onClick={() => setListing(!listing)}
        >
          <List /> <span className="visually-hidden">Slide </span>
          {index + 1} of {slides.length}
        </button>
        <span className="grow">
          {shown?.slide !== slides[index] && (
            <span className="appear-late">
              <span className="spinner" />
            </span>
          )}
        </span>
        <IconButton
          icon={ChevronLeft}
          label="Previous"
          data-repeatable
          shortcut="←"
          aria-disabled={index === 0}
          onClick={() => present.step(-1)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next"
          data-repeatable
          shortcut="→"
          aria-disabled={index === slides.length - 1}
          onClick={() => present.step(1)}
        />
        <IconButton icon={X} label="End the presentation" shortcut="Escape" onClick={close} />
      </footer>
      {listing && <SlideList onChosen={closeList} />}
    </dialog>
  );
}
