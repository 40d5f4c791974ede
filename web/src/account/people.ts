import { useEffect } from "react";
import { getPeople } from "../api/people";
import type { Person } from "../api/types";
import { Model, useModel } from "../lib/model";
import { useInfo } from "./context";

/** Ids go in the query, which proxies keep short. */
const IDS_PER_REQUEST = 25;

/** What the users on the page are called. Those that one render asks for are looked up together. */
export class People extends Model<{ known: ReadonlyMap<string, Person> }> {
  private readonly asked = new Set<string>();
  private readonly wanted: string[] = [];

  constructor() {
    super({ known: new Map() });
  }

  lookUp(user: string): void {
    if (!user || this.asked.has(user)) return;
    this.asked.add(user);
    if (this.wanted.push(user) === 1) queueMicrotask(() => this.fetchWanted());
  }

  learn(people: Person[]): void {
    this.set({ known: new Map([...this.state.known, ...people.map((it) => [it.user, it] as const)]) });
  }

  private fetchWanted(): void {
    while (this.wanted.length > 0) {
      const users = this.wanted.splice(0, IDS_PER_REQUEST);
      getPeople(users).then(
        (found) => this.learn(found),
        // The id stands in, and whatever shows it next asks again.
        () => users.forEach((user) => this.asked.delete(user)),
      );
    }
  }
}

export const people = new People();

/** A name, or else an address, or else the id. */
export function nameOf(user: string, person = people.state.known.get(user)): string {
  return [person?.name, person?.email].find(Boolean) ?? user;
}

export function usePerson(user: string): Person | undefined {
  const { signIn } = useInfo();
  useEffect(() => {
    if (signIn) people.lookUp(user);
  }, [signIn, user]);
  return useModel(people, (state) => state.known.get(user));
}

export function useName(user: string): string {
  return nameOf(user, usePerson(user));
}
