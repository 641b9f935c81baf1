/**
 * Runs in the page. Says what is missing, cut off or covered among these parts, and among the
 * badges and buttons that are drawn.
 * @param {string[]} parts
 */
export function findUnseen(parts) {
  const faults = parts.filter((part) => !document.querySelector(part)).map((part) => `there is no ${part}`);
  const always = [
    ...document.querySelectorAll(
      ".shell-header :is(a, button), .table-play :is(.seat-badge, button:not([role=gridcell]))",
    ),
  ];
  const named = parts.flatMap((part) => [...document.querySelectorAll(part)]);
  for (const scroller of [document.documentElement, ...document.querySelectorAll(".card-table, .betting-cloth")])
    scroller.scrollTop = 0;
  for (const element of [...named, ...always.filter((it) => it.checkVisibility())]) {
    const box = element.getBoundingClientRect();
    const frame = element.closest(".table-felt")?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const isInside =
      box.left >= frame.left - 1 &&
      box.top >= frame.top - 1 &&
      box.right <= Math.min(frame.right, innerWidth) + 1 &&
      box.bottom <= Math.min(frame.bottom, innerHeight) + 1;
    // Cards overlap, and each shows its upper left.
    const spots = element.matches(".card, .ddz-slot") ? [[0.2, 0.3]] : [0.3, 0.8].map((down) => [0.5, down]);
    const cover = spots
      .map(([across, down]) => document.elementFromPoint(box.x + box.width * across, box.y + box.height * down))
      .find((top) => !element.contains(top));
    const name = `${element.className} "${element.ariaLabel ?? element.textContent}"`;
    if (!isInside || box.width === 0) faults.push(`${name} is cut off`);
    else if (cover !== undefined) faults.push(`${name} is under ${cover?.className}`);
  }
  return [...new Set(faults)];
}
