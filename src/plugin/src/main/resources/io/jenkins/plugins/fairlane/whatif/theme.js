// The report knows no Jenkins theme, but follows the color-scheme of its frame.
document.addEventListener("DOMContentLoaded", () => {
  const frame = document.getElementById("fl-report");
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

  // A theme may write its colours in any notation, which a canvas turns into numbers.
  function follow() {
    canvas.fillStyle = getComputedStyle(frame).color;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
    frame.style.colorScheme = red + green + blue > 3 * 128 ? "dark" : "light";
  }

  follow();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
});
