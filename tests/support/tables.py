"""A table that counts, interleaves and fails its calls."""

from bingo.errors import Unavailable


class Spy:
    """Wraps a table. `calls` names each call made through it."""

    def __init__(self, table):
        self.real = table
        self.calls = []
        self.down = False
        self._hooks = []

    def before(self, method, action, *, skip=0):
        """Run `action` once, just before a call to `method` ("any" for any), letting `skip` of them pass."""
        self._hooks.append({"when": "before", "method": method, "action": action, "skip": skip})

    def after(self, method, action, *, skip=0):
        self._hooks.append({"when": "after", "method": method, "action": action, "skip": skip})

    @property
    def all_hooks_ran(self):
        return not self._hooks

    def __getattr__(self, method):
        def call(*arguments, **named):
            if self.down:
                outage()
            self.calls.append(method)
            self._run_hooks("before", method)
            result = getattr(self.real, method)(*arguments, **named)
            self._run_hooks("after", method)
            return result

        return call

    def _run_hooks(self, when, method):
        for hook in list(self._hooks):
            if hook["when"] == when and hook["method"] in (method, "any"):
                hook["skip"] -= 1
                if hook["skip"] < 0 and any(each is hook for each in self._hooks):
                    self._hooks = [each for each in self._hooks if each is not hook]
                    hook["action"]()


def outage():
    raise Unavailable("injected")
