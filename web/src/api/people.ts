import { call, encode, path } from "./http";
import * as pb from "./types";

/** Those of `users` who have signed in. */
export async function getPeople(users: string[]) {
  return (await call(pb.ListPeopleResponseSchema, path`/people`, { query: { users } })).people;
}

export async function searchPeople(query: string) {
  return (await call(pb.ListPeopleResponseSchema, path`/people`, { query: { query } })).people;
}

/** `person` is an email address, a whole name or an id. */
export function inviteMember(roomId: string, person: string, role: pb.MemberRole) {
  const body = encode(pb.InviteMemberRequestSchema, { person, role });
  return call(pb.MemberSchema, path`/rooms/${roomId}/invitations`, { method: "POST", body });
}
