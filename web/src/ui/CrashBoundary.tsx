import { Component, type ReactNode } from "react";
import { MessagePage } from "./pages";

/** Shows a way out instead of a blank page, for instance when an upgrade has replaced the app's files. */
export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <MessagePage title="Something went wrong" text="Your rooms and conversations are safe on the server.">
        <button className="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </MessagePage>
    );
  }
}
