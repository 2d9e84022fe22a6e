// Has Jenkins check a Fairlane section before its form is sent, since a refusal afterwards loses what was typed.
var fairlaneSection = (function () {
  const FIELDS = "[name^='_.']";
  const PATIENCE_MILLIS = 10000;
  const SIGNED_OUT = "You have been signed out. Sign in again in another tab, and then try once more here.";
  const keyOf = (field) => field.name.slice(2);
  const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));
  const titleOf = (item) => item.querySelector(".jenkins-form-label").firstChild.textContent.trim();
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

  // Never fails: where there is no answer, or none in JSON, its json is null.
  function ask(address, body) {
    return new Promise(function (resolve) {
      const request = new XMLHttpRequest();
      const headers = body ? crumb.wrap({ "Content-Type": "application/x-www-form-urlencoded" }) : {};
      request.open(body ? "POST" : "GET", address);
      request.timeout = PATIENCE_MILLIS;
      Object.keys(headers).forEach((name) => request.setRequestHeader(name, headers[name]));
      request.onloadend = function () {
        let json = null;
        try {
          json = request.status === 200 ? JSON.parse(request.responseText) : null;
        } catch (other) {
          console.warn(other);
        }
        resolve({ denied: request.status === 401 || request.status === 403, json: json });
      };
      request.send(body);
    });
  }

  const askJenkins = (path) => ask(document.head.getAttribute("data-rooturl") + "/" + path + "/api/json");

  // A crumb lasts as long as its session, and Jenkins would refuse the form for it too.
  function renewCrumb(form) {
    return askJenkins("crumbIssuer").then(function (answer) {
      if (answer.json && crumb.value) {
        all(form, "input[name='" + crumb.fieldName + "']").forEach((field) => (field.value = answer.json.crumb));
        form.setAttribute("action", form.getAttribute("action").replace(crumb.value, answer.json.crumb));
        crumb.value = answer.json.crumb;
      }
    });
  }

  // Posts a section as it is filled in. An answer with a message is a refusal; null means that there was no answer.
  function post(section, address) {
    const send = () => ask(address, read(section));
    return send().then(function (first) {
      if (!first.denied) {
        return first.json;
      }
      return askJenkins("whoAmI").then(function (user) {
        const isOut = (user.denied || (user.json && user.json.anonymous)) && section.getAttribute("data-signed-in") === "true";
        return isOut ? { message: SIGNED_OUT } : renewCrumb(section.closest("form")).then(send).then((second) => second.json);
      });
    });
  }

  // A check that fails refuses nothing: the page is not Fairlane's alone, and Jenkins checks what is sent.
  function isRefused(section) {
    return post(section, section.getAttribute("data-check")).then(function (answer) {
      const message = answer && answer.message;
      const refusal = section.querySelector(".fl-refusal");
      refusal.hidden = !message;
      pointOut(section, (answer && answer.data) || {});
      if (message) {
        refusal.textContent = (message === SIGNED_OUT ? "Not saved. " : "Not saved. Fairlane: ") + message;
        refusal.focus();
        // Jenkins then warns again before the page is left.
        section.querySelector("input").dispatchEvent(new Event("input"));
      }
      return Boolean(message);
    });
  }

  let checking = false;
  let passed = false;

  // Holds the form back, and repeats what was done once its sections have passed.
  function guard(event, form, repeat) {
    const isSent = (section) => !section.closest("[field-disabled], .form-container--hidden, .to-be-removed");
    const sections = form && !passed ? all(form, ".fl-section[data-check]").filter(isSent) : [];
    if (sections.length === 0) {
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!checking) {
      checking = true;
      Promise.all(sections.map(isRefused))
        .catch(() => [])
        .then(function (refusals) {
          checking = false;
          passed = true;
          try {
            if (!refusals.includes(true)) {
              repeat();
            }
          } finally {
            passed = false;
          }
        });
    }
  }

  document.addEventListener("submit", (event) => guard(event, event.target, () => event.target.requestSubmit(event.submitter)), true);
  document.addEventListener(
    "click",
    function (event) {
      const apply = event.target.closest(".apply-button");
      guard(event, apply && apply.closest("form"), () => apply.click());
    },
    true
  );

  Behaviour.specify(".fl-entry", "fairlane-entry", 0, function (entry) {
    // For a user who may only read, Jenkins shows text in place of most fields.
    function partOf(item) {
      const field = item.querySelector(FIELDS + ", .jenkins-readonly");
      const value = field ? (field.matches(FIELDS) ? field.value : field.textContent).trim() : "";
      return value === "" || item.classList.contains("fl-key-name") ? value : titleOf(item) + ": " + value;
    }
    function summarize() {
      const parts = all(entry, ".fl-key").map(partOf).filter((part) => part !== "");
      if (parts.length > 0) {
        entry.querySelector(".fl-line").textContent = parts.join(" \u00b7 ");
      }
    }
    entry.addEventListener("input", function (event) {
      summarize();
      // The mark is about what was saved. From here on, the fields' own checks tell.
      if (event.target.closest(".fl-key-jobs, .fl-key-view, .fl-key-label, .fl-key-labels, .fl-key-cloud")) {
        all(entry, ".fl-unmatched").forEach((mark) => mark.remove());
      }
    });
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

  return { post: post, pointOut: pointOut };
})();
