// Jenkins replaces its Build Queue every few seconds. The last answer is put back at once, so that nothing jumps.
(function () {
  const MOST_ROWS = 100;
  const root = document.head.getAttribute("data-rooturl") + "/";
  let known = [];

  const links = () => Array.from(document.querySelectorAll("#buildQueue a.model-link")).slice(0, MOST_ROWS);
  const urlOf = (link) => link.getAttribute("href").slice(root.length);

  // Only a row that can be cancelled has its item's id. The others are in the order of the answer.
  function show() {
    const left = known.slice();
    links().forEach(function (link) {
      const id = (link.closest("tr").innerHTML.match(/cancelItem\?id=(\d+)/) || [])[1];
      const at = left.findIndex((item) => (id ? String(item.id) === id : item.url === urlOf(link)));
      const item = at < 0 ? {} : left.splice(at, 1)[0];
      if (item.place) {
        const cell = link.closest("td");
        const line = cell.querySelector(".fl-wait") || cell.appendChild(document.createElement("a"));
        line.className = "fl-wait";
        line.href = root + item.link;
        line.textContent = item.why + " " + item.place;
      }
    });
  }

  // After a refresh, Jenkins applies behaviours only below the pane itself.
  Behaviour.specify("#buildQueue .pane-header", "fairlane-waits", 0, function () {
    const urls = links().map(urlOf);
    show();
    if (urls.length > 0) {
      fetch(root + "descriptorByName/io.jenkins.plugins.fairlane.notice.QueueWidget/waits", {
        method: "POST",
        headers: crumb.wrap({ "Content-Type": "application/x-www-form-urlencoded" }),
        body: "urls=" + encodeURIComponent(urls.join("\n")),
      })
        .then((response) => response.json())
        .catch(() => [])
        .then(function (items) {
          known = items;
          show();
        });
    }
  });
})();
