// Shows how far the replay has come, and its report once it is over.
document.addEventListener("DOMContentLoaded", () => {
  const line = document.getElementById("fl-progress");

  async function poll() {
    const progress = await fetch("progress")
      .then((response) => (response.ok && !response.redirected ? response.text() : ""))
      .catch(() => "Jenkins does not answer.");
    if (progress.trim() === "") {
      location.reload();
    } else {
      line.textContent = progress;
      setTimeout(poll, 1000);
    }
  }

  setTimeout(poll, 300);
});
