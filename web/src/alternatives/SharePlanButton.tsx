import { GitBranch } from "lucide-react";
import { useState } from "react";
import { copyWithPlan } from "../api/alternatives";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { CopyForm } from "./CopyForm";

/** Draws a waiting plan in a copy of the room, where others can see it. */
export function SharePlanButton({ planId }: { planId: string }) {
  const sessionId = useModel(useWorkspace().conversation, (state) => state.session?.id ?? "");
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={GitBranch} label="Share the plan as a copy" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Share this plan" onClose={() => setOpen(false)}>
          <p>
            Only you can see a plan. This draws it in a copy of the room, where others can comment on it and
            compare it with the original. Here, it still waits for you.
          </p>
          <CopyForm action="Make the copy" copy={(options) => copyWithPlan(sessionId, planId, options)} />
        </Dialog>
      )}
    </>
  );
}
