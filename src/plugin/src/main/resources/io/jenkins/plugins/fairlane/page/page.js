// Keeps the Fairlane page current, and sends "Run next".
document.addEventListener("DOMContentLoaded", () => {
  const REFRESH_MILLIS = 5000;
  const PATIENCE_MILLIS = 10000;
  const TYPING_MILLIS = 250;
  const REPLAN_MILLIS = 1500;
  const content = document.getElementById("fl-content");
  const search = document.getElementById("fl-search");
  let timer;
  let latestRequest = 0;

  function refreshIn(millis) {
    clearTimeout(timer);
    timer = setTimeout(refresh, millis);
  }

  const keyOf = (node) => `${node.nodeName}#${node.id ?? ""}.${node.classList?.[0] ?? ""}`;

  // Changes only what differs. What stays keeps its focus, its selection and its scroll position.
  function update(node, fresh) {
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (node.nodeValue !== fresh.nodeValue) {
        node.nodeValue = fresh.nodeValue;
      }
      return;
    }
    node.getAttributeNames().filter((name) => !fresh.hasAttribute(name)).forEach((name) => node.removeAttribute(name));
    for (const { name, value } of fresh.attributes) {
      if (node.getAttribute(name) !== value) {
        node.setAttribute(name, value);
      }
    }
    updateChildren(node, fresh);
  }

  function updateChildren(parent, fresh) {
    const unused = new Map();
    parent.childNodes.forEach((child) => unused.set(keyOf(child), [...(unused.get(keyOf(child)) ?? []), child]));
    const children = [...fresh.childNodes].map((child) => {
      const same = unused.get(keyOf(child))?.shift();
      if (same) {
        update(same, child);
      }
      return same ?? child;
    });
    [...unused.values()].flat().forEach((gone) => gone.remove());

    // A node that is moved loses its focus and selection, so the others move around it.
    const selected = document.getSelection().anchorNode;
    const fixed = children.find((child) => child.contains(document.activeElement)) ?? children.find((child) => child.contains(selected));
    let next = null;
    for (const child of children.reverse()) {
      if (child === fixed) {
        while (child.nextSibling !== next) {
          child.before(child.nextSibling);
        }
      } else if (child.parentNode !== parent || child.nextSibling !== next) {
        parent.insertBefore(child, next);
      }
      next = child;
    }
  }

  // Whoever has scrolled away from the focus is left where they are.
  function keepingFocusInView(change) {
    const focused = content.querySelector(":is(a, button):focus");
    const box = focused?.getClientRects()[0];
    const seen = box && focused.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    change();
    if (seen) {
      focused.scrollIntoView({ block: "nearest", behavior: "instant" });
    }
  }

  async function refresh() {
    const request = ++latestRequest;
    if (!document.hidden) {
      const address = `${content.dataset.url}content?${new URLSearchParams({ search: search.value })}`;
      const response = await fetch(address, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MILLIS) }).catch(() => null);
      const html = response?.ok ? await response.text().catch(() => null) : null;
      if (request !== latestRequest) {
        return;
      }
      const signedOut = response?.type === "opaqueredirect" || [401, 403].includes(response?.status);
      document.getElementById("fl-signed-out").classList.toggle("jenkins-hidden", !signedOut);
      document.getElementById("fl-stale").classList.toggle("jenkins-hidden", signedOut || html !== null);
      if (html !== null) {
        const fresh = document.createElement("template");
        fresh.innerHTML = html;
        keepingFocusInView(() => updateChildren(content, fresh.content));
      }
    }
    refreshIn(REFRESH_MILLIS);
  }

  async function runNext({ id, undo, capped, team }) {
    const response = await fetch(`${content.dataset.url}runNext?${new URLSearchParams({ id, undo })}`, {
      method: "POST",
      headers: crumb.wrap({}),
    }).catch(() => null);
    if (response?.ok) {
      const how = team === "true" ? "The task now takes its team's next turn for this label" : "The task has moved up";
      const moved = capped === "true" ? `${how}, but its limit still holds it` : how;
      notificationBar.show(undo === "true" ? "The task is back in its place" : moved, notificationBar.SUCCESS);
    } else {
      const explained = response?.headers.get("Content-Type")?.startsWith("text/plain");
      notificationBar.show(explained ? await response.text() : "The task could not be moved", notificationBar.ERROR);
    }
    refreshIn(REPLAN_MILLIS);
  }

  content.addEventListener("click", (event) => {
    const button = event.target.closest(".fl-run-next");
    if (button) {
      runNext(button.dataset);
    }
  });
  search.addEventListener("input", () => {
    history.replaceState(null, "", search.value ? `?${new URLSearchParams({ search: search.value })}` : location.pathname);
    refreshIn(TYPING_MILLIS);
  });
  document.addEventListener("visibilitychange", () => refreshIn(0));
  refreshIn(REFRESH_MILLIS);
});
