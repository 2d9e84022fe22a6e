// Sends the Fairlane section, as it is filled in, to be replayed. Nothing is saved, and the form stays.
Behaviour.specify("#fl-try", "fairlane-try", 0, function (button) {
  button.addEventListener("click", function () {
    const fault = document.getElementById("fl-try-fault");
    const section = button.closest(".fl-section");
    const link = document.getElementById("fl-try-link");
    const show = function (message) {
      fault.textContent = message;
      fault.className = message === "" ? "jenkins-hidden" : "error";
      link.className = message === "" ? "" : "jenkins-hidden";
    };
    fairlaneSection.post(section, link.href + "trySettings").then(function (answer) {
      show(answer ? answer.message || "" : "Jenkins did not take the policy.");
      fairlaneSection.pointOut(section, (answer && answer.data) || {});
    });
  });
});
