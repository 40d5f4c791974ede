import { ArrowRight } from "lucide-react";
import { type Component, type Connection, Delivery, type Plan } from "../../api/types";
import { roleLook } from "../../canvas/look";
import { Section } from "../../ui/Section";
import { Reasoning } from "./Reasoning";

/** Everything in a plan, whole or in the making. With `open`, what it would do is unfolded. */
export function PlanContents({ plan, open }: { plan: Plan; open: boolean }) {
  return (
    <>
      {plan.summary && <p className="prose">{plan.summary}</p>}
      <div>
        <Section title="Edits" size={plan.edits.length} open={open}>
          <ul className="text-list">
            {plan.edits.map(({ action, description }, index) => (
              <li
                key={index}
                className={action.case === "remove" || action.case === "merge" ? "destructive" : undefined}
              >
                {description}
              </li>
            ))}
          </ul>
        </Section>
        <Section title="Components" size={plan.components.length} open={open}>
          <ul className="stack">
            {plan.components.map((component, index) => (
              <ComponentRow key={index} component={component} />
            ))}
          </ul>
        </Section>
        <Section title="Connections" size={plan.connections.length}>
          <ul className="stack">
            {plan.connections.map((connection, index) => (
              <ConnectionRow key={index} connection={connection} />
            ))}
          </ul>
        </Section>
        <Reasoning {...plan} />
      </div>
    </>
  );
}

function ComponentRow({
  component: { name, role, kicker, group, responsibility },
}: {
  component: Component;
}) {
  const { fill, stroke } = roleLook(role);
  return (
    <li className="component-row">
      <span className="swatch" style={{ background: fill, borderColor: stroke }} />
      <div className="grow">
        <span className="kind muted">{[kicker, group].filter(Boolean).join(" · ")}</span>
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
