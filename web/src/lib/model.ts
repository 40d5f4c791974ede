import { createStore, type StoreApi, useStore } from "zustand";

/** State and the actions that change it, with no view. Components read it through `useModel`. */
export abstract class Model<State extends object> {
  readonly store: StoreApi<State>;

  protected constructor(initial: State) {
    this.store = createStore(() => initial);
  }

  get state(): State {
    return this.store.getState();
  }

  protected set(changed: Partial<State>): void {
    this.store.setState(changed);
  }
}

/** Renders again when the selected part changes. `select` must not build a new object. */
export function useModel<State extends object, Part>(
  model: Model<State>,
  select: (state: State) => Part,
): Part {
  return useStore(model.store, select);
}
