import { lazy, Suspense } from "react";
import { Link, Route, Switch } from "wouter";
import { AccountGate } from "./account/AccountGate";
import { HomePage } from "./home/HomePage";
import { PageDialog } from "./import/PageDialog";
import { CrashBoundary } from "./ui/CrashBoundary";
import { NoticeStack } from "./ui/NoticeStack";
import { LoadingPage, MessagePage } from "./ui/pages";

// The canvas is most of the code, and the home page does not need it.
const RoomPage = lazy(async () => {
  // The canvas measures its text, so the font comes first. Without it, another is measured and drawn.
  const font = document.fonts.load("600 1em Inter").catch(() => undefined);
  const [page] = await Promise.all([import("./room/RoomPage"), font]);
  return { default: page.RoomPage };
});
const ComparePage = lazy(async () => ({ default: (await import("./alternatives/ComparePage")).ComparePage }));

export function App() {
  return (
    <CrashBoundary>
      <AccountGate>
        <Suspense fallback={<LoadingPage />}>
          <Switch>
            <Route path="/" component={HomePage} />
            <Route path="/rooms/:id">{({ id }) => <RoomPage key={id} roomId={id} />}</Route>
            <Route path="/rooms/:id/compare/:other">
              {({ id, other }) => <ComparePage key={`${id} ${other}`} roomId={id} otherId={other} />}
            </Route>
            <Route>
              <MessagePage title="There is no such page" text="The address may be mistyped.">
                <Link href="/" className="button primary">
                  Go to your rooms
                </Link>
              </MessagePage>
            </Route>
          </Switch>
        </Suspense>
        <PageDialog />
        <NoticeStack />
      </AccountGate>
    </CrashBoundary>
  );
}
