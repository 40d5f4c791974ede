import { fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { DecisionRecordSchema, FlowSchema, SectionSchema } from "../../api/types";
import { drafts } from "../../lib/drafts";
import { type Draft, isTouched } from "./draft";
import { noun, type Part } from "./parts";

const SCHEMAS = { section: SectionSchema, flow: FlowSchema, decision: DecisionRecordSchema };

/** A form as plain JSON. `fields` says which of `edited` were typed, since JSON leaves out an emptied one. */
interface KeptForm {
  kind: keyof typeof SCHEMAS;
  isNew: boolean;
  base: JsonValue;
  edited: JsonValue;
  fields: string[];
}

const place = (roomId: string) => `${roomId}/document`;

/** Keeps the forms that have been typed in, for when the room is next opened. */
export function keepForms(roomId: string, forms: Iterable<Draft>): void {
  const kept = [...forms].filter(isTouched).map(({ base, isNew, typed }): KeptForm => {
    const kind = noun(base);
    const json = (part: Part) => toJson(SCHEMAS[kind], part);
    return {
      kind,
      isNew,
      base: json(base),
      edited: json({ ...base, ...typed } as Part),
      fields: Object.keys(typed),
    };
  });
  drafts.set(place(roomId), kept.length > 0 ? kept : undefined);
}

/** The kept forms, by part id. */
export function keptForms(roomId: string): Map<string, Draft> {
  const kept = (drafts.get(place(roomId)) as KeptForm[] | undefined) ?? [];
  return new Map(
    kept.map(({ kind, isNew, base, edited, fields }) => {
      const read = (json: JsonValue) => fromJson(SCHEMAS[kind], json, { ignoreUnknownFields: true });
      const part = read(edited);
      const typed = Object.fromEntries(fields.map((field) => [field, part[field as keyof Part]]));
      return [part.id, { base: read(base), isNew, typed }];
    }),
  );
}
