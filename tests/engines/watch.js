// The test's server puts this first in every page, since WebKit's driver has no console to read.

{
  const report = (problem) => navigator.sendBeacon("/watch", `${problem} at ${location.pathname}`);
  addEventListener("error", (event) => report(`${event.message}\n${event.error?.stack}`));
  addEventListener("unhandledrejection", ({ reason }) => report(`${reason}\n${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) =>
    report(`The CSP's ${event.effectiveDirective} refused ${event.blockedURI}`),
  );
}
