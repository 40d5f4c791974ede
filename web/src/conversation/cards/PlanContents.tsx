import { ArrowRight } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { type Component, type Connection, Delivery, type Plan } from "../../api/types";
import { kindName, replicaMark } from "../../canvas/kinds";
import { roleLook } from "../../canvas/look";
import { Section } from "../../ui/Section";
import { TextList } from "../../ui/TextList";
import { byGroup, groupPath, takesAway } from "../state/plan";
import { Reasoning } from "./Reasoning";

/**
 * Everything in a plan, whole or in the making. With `open`, what it would do is unfolded.
 * `children` follow its summary.
 */
export function PlanContents({ plan, open, children }: { plan: Plan; open: boolean; children?: ReactNode }) {
  return (
    <>
      {plan.title && <p className="plan-title">{plan.title}</p>}
      {plan.summary && <p className="prose">{plan.summary}</p>}
      {children}
      <div>
        <Section title="Edits" size={plan.edits.length} open={open}>
          <ul className="text-list">
            {plan.edits.map((edit, index) => (
              <li key={index} className={takesAway(edit) ? "destructive" : undefined}>
                {edit.description}
              </li>
            ))}
          </ul>
        </Section>
        <Section title="Components" size={plan.components.length} open={open}>
          {byGroup(plan).map(([path, components]) => (
            <Fragment key={path}>
              {path && <p className="eyebrow group-path">{path}</p>}
              <ul className="stack">
                {components.map((component, index) => (
                  <ComponentRow key={index} component={component} />
                ))}
              </ul>
            </Fragment>
          ))}
        </Section>
        <Section title="Nested groups" size={plan.groups.length}>
          <TextList items={plan.groups.map(({ name }) => groupPath(plan, name))} />
        </Section>
        <Section title="Connections" size={plan.connections.length}>
          <ul className="stack">
            {plan.connections.map((connection, index) => (
              <ConnectionRow key={index} connection={connection} />
            ))}
          </ul>
        </Section>
        <Reasoning plan={plan} waiting={open} />
      </div>
    </>
  );
}

function ComponentRow({
  component: { name, role, kind, technology, replicas, kicker, responsibility },
}: {
  component: Component;
}) {
  const { fill, stroke } = roleLook(role);
  const type = [kindName(kind), technology].filter(Boolean).join(" · ") || kicker;
  return (
    <li className="component-row">
      <span className="swatch" style={{ background: fill, borderColor: stroke }} />
      <div className="grow">
        <span className="kind muted">
          {type} {replicaMark(replicas)}
        </span>
        <strong>{name}</strong>
        {responsibility && <p className="muted">{responsibility}</p>}
      </div>
    </li>
  );
}

function ConnectionRow({ connection: { from, to, label, delivery } }: { connection: Connection }) {
  return (
    <li className="connection-row">
      {from?.name} <ArrowRight aria-label="to" role="img" /> {to?.name}{" "}
      <span className="muted">
        {[label, delivery === Delivery.ASYNC && "async"].filter(Boolean).join(" · ")}
      </span>
    </li>
  );
}
