// Jenkins replaces its Build Queue every few seconds. The last answer is put back at once, so that nothing jumps.
(function () {
  const root = document.head.getAttribute("data-rooturl") + "/";
  let known = [];

  const links = () => Array.from(document.querySelectorAll("#buildQueue a.model-link"));
  const urlOf = (link) => link.getAttribute("href").slice(root.length);

  // Only a row that can be cancelled has its item's id. The others are told apart by their order.
  function show() {
    const items = new Map();
    known.forEach((item) => items.set(String(item.id), item).set(item.nth + " " + item.url, item));
    const counts = new Map();
    links().forEach(function (link) {
      const nth = counts.get(urlOf(link)) || 0;
      counts.set(urlOf(link), nth + 1);
      const id = (link.closest("tr").innerHTML.match(/cancelItem\?id=(\d+)/) || [])[1];
      const item = items.get(id || nth + " " + urlOf(link));
      const cell = link.closest("td");
      let line = cell.querySelector(".fl-wait");
      if (item) {
        line = line || cell.appendChild(document.createElement("a"));
        line.className = "fl-wait";
        line.href = root + item.link;
        line.textContent = item.why + " " + item.place;
      } else if (line) {
        line.remove();
      }
    });
  }

  // After a refresh, Jenkins applies behaviours only below the pane itself.
  Behaviour.specify("#buildQueue .pane-header", "fairlane-waits", 0, function () {
    const urls = Array.from(new Set(links().map(urlOf)));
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
