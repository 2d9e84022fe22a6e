// Keeps the Fairlane page current, and sends "Run next".
document.addEventListener("DOMContentLoaded", () => {
  const REFRESH_MILLIS = 5000;
  const TYPING_MILLIS = 250;
  const REPLAN_MILLIS = 1500;
  const content = document.getElementById("fl-content");
  const search = document.getElementById("fl-search");
  const stale = document.getElementById("fl-stale");
  let timer;
  let latestRequest = 0;

  function refreshIn(millis) {
    clearTimeout(timer);
    timer = setTimeout(refresh, millis);
  }

  function isBeingSelected() {
    const selection = document.getSelection();
    return !selection.isCollapsed && content.contains(selection.anchorNode);
  }

  // The reader keeps their place in the queue, and the keyboard its focus.
  function show(html) {
    const scrolled = document.getElementById("fl-queue-scroll")?.scrollTop ?? 0;
    const focused = content.contains(document.activeElement) ? document.activeElement.id : "";
    content.innerHTML = html;
    document.getElementById("fl-queue-scroll")?.scrollTo(0, scrolled);
    if (focused) {
      document.getElementById(focused)?.focus({ preventScroll: true });
    }
  }

  async function refresh() {
    const request = ++latestRequest;
    if (!document.hidden && !isBeingSelected()) {
      const html = await fetch(`${content.dataset.url}content?${new URLSearchParams({ search: search.value })}`)
        .then((response) => (response.ok && !response.redirected ? response.text() : null))
        .catch(() => null);
      if (request !== latestRequest) {
        return;
      }
      stale.classList.toggle("jenkins-hidden", html !== null);
      if (html !== null) {
        show(html);
      }
    }
    refreshIn(REFRESH_MILLIS);
  }

  async function runNext(button) {
    button.disabled = true;
    const response = await fetch(`${content.dataset.url}runNext?id=${button.dataset.id}`, {
      method: "POST",
      headers: crumb.wrap({}),
    }).catch(() => null);
    if (response?.ok) {
      notificationBar.show("The task will run next", notificationBar.SUCCESS);
    } else {
      const explained = response?.headers.get("Content-Type")?.startsWith("text/plain");
      notificationBar.show(explained ? await response.text() : "The task could not be moved", notificationBar.ERROR);
    }
    refreshIn(REPLAN_MILLIS);
  }

  content.addEventListener("click", (event) => {
    const button = event.target.closest(".fl-run-next");
    if (button) {
      runNext(button);
    }
  });
  search.addEventListener("input", () => refreshIn(TYPING_MILLIS));
  document.addEventListener("visibilitychange", () => refreshIn(0));
  refreshIn(REFRESH_MILLIS);
});
