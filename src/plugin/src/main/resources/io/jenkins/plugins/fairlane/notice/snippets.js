// The Snippet Generator lists every step, and has no way to leave out an internal one.
Behaviour.specify("select.dropdownList option", "fairlane-internal-step", 0, function (option) {
  if (option.textContent.trim().startsWith("fairlaneRerunIfPreempted")) {
    option.hidden = true;
    option.disabled = true;
  }
});
