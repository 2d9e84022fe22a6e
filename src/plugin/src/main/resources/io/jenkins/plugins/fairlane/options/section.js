// Has Jenkins check a Fairlane section before its form is sent, since a refusal afterwards loses what was typed.
var fairlaneSection = (function () {
  const FIELDS = "[name^='_.']";
  const keyOf = (field) => field.name.slice(2);
  const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));
  const titleOf = (field) => field.closest(".jenkins-form-item").querySelector(".jenkins-form-label").firstChild.textContent.trim();
  const entriesIn = (list) => all(list, ".repeated-chunk:not(.to-be-removed):not(.fade-out)");

  function valuesOf(fields) {
    const values = {};
    fields.forEach((field) => (values[keyOf(field)] = field.value));
    return values;
  }

  // As the body of a request.
  function read(section) {
    const values = valuesOf(all(section, FIELDS).filter((field) => !field.closest(".fl-entries")));
    entriesIn(section).forEach(function (entry) {
      const list = entry.getAttribute("name");
      values[list] = (values[list] || []).concat([valuesOf(all(entry, FIELDS))]);
    });
    return "json=" + encodeURIComponent(JSON.stringify(values));
  }

  // Opens the entry that a refusal is about, and marks the field. Jenkins does not count entries that were left empty.
  function pointOut(section, fault) {
    const fieldIn = (parent) => all(parent, FIELDS).find((field) => keyOf(field) === fault.key);
    const filledIn = (entry) => all(entry, FIELDS).some((field) => field.value.trim() !== "");
    const list = all(section, ".fl-entries").find((candidate) => candidate.getAttribute("data-kind") === fault.kind);
    const entries = list ? entriesIn(list).filter(filledIn) : [];
    const wrong = entries[fault.position - 1];
    const field = fieldIn(wrong || section);
    const isNamesake = (entry) => fault.key === "name" && fieldIn(entry).value.trim() === field.value.trim();
    entries
      .filter((entry) => entry === wrong || isNamesake(entry))
      .forEach((entry) => entry.querySelector(".fl-entry").setAttribute("open", "open"));
    all(section, "[aria-invalid]").forEach((former) => former.removeAttribute("aria-invalid"));
    if (field) {
      field.setAttribute("aria-invalid", "true");
    }
  }

  // The answer is waited for, since a browser cannot be told later that it may send the form after all.
  function isRefused(section) {
    const request = new XMLHttpRequest();
    const headers = crumb.wrap({ "Content-Type": "application/x-www-form-urlencoded" });
    request.open("POST", section.getAttribute("data-check"), false);
    Object.keys(headers).forEach((name) => request.setRequestHeader(name, headers[name]));
    const body = read(section);
    let message = "Jenkins does not answer, or you have been signed out. Copy your changes before you leave this page.";
    let fault = {};
    try {
      request.send(body);
      if (request.status === 200) {
        const answer = JSON.parse(request.responseText);
        message = answer.message;
        fault = answer.data || {};
      } else if (![401, 403, 502, 503, 504].includes(request.status)) {
        // Only this check has failed, and Jenkins still checks what is sent.
        message = "";
      }
    } catch (unanswered) {
      console.warn(unanswered);
    }
    const refusal = section.querySelector(".fl-refusal");
    refusal.hidden = !message;
    pointOut(section, fault);
    if (message) {
      refusal.textContent = "Not saved. Fairlane: " + message;
      refusal.focus();
      // Jenkins then warns again before the page is left.
      section.querySelector("input").dispatchEvent(new Event("input"));
    }
    return Boolean(message);
  }

  function guard(event, form) {
    const isSent = (section) => !section.closest("[field-disabled], .form-container--hidden, .to-be-removed");
    if (form && all(form, ".fl-section").filter(isSent).some(isRefused)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  document.addEventListener("submit", (event) => guard(event, event.target), true);
  document.addEventListener("click", (event) => guard(event, event.target.closest(".apply-button") && event.target.closest("form")), true);

  Behaviour.specify(".fl-entry", "fairlane-entry", 0, function (entry) {
    function summarize() {
      const parts = all(entry, FIELDS).filter((field) => field.value.trim() !== "");
      if (parts.length > 0) {
        entry.querySelector("summary").textContent = parts.map((field) => (keyOf(field) === "name" ? "" : titleOf(field) + ": ") + field.value).join(" \u00b7 ");
      }
    }
    entry.addEventListener("input", summarize);
    summarize();
  });

  Behaviour.specify(".fl-move", "fairlane-move", 0, function (button) {
    button.addEventListener("click", function () {
      const entry = button.closest(".repeated-chunk");
      const entries = entriesIn(entry.parentNode);
      const up = button.hasAttribute("data-up");
      const neighbour = entries[entries.indexOf(entry) + (up ? -1 : 1)];
      // The neighbour moves, so that the button keeps the focus.
      if (neighbour) {
        entry.parentNode.insertBefore(neighbour, up ? entry.nextSibling : entry);
      }
    });
  });

  return { read: read, pointOut: pointOut };
})();
