// Plain links open their page as the browser's Back button does, without loading the app anew.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[data-page]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  // After a click with a pointer, the desk's keys would draw a focus ring round the link.
  if (event.detail) link.blur();
  if (link.href !== location.href) history.pushState({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
  // On a phone the sidebar covers the page.
  if (matchMedia("(max-width: 767px)").matches && link.closest(".jp-menu")) {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
});

function markOpenPage() {
  const path = location.pathname.slice(1) || "home";
  for (const entry of document.querySelectorAll(".jp-menu [data-tabs]")) {
    entry.firstChild.ariaCurrent = entry.dataset.tabs.split(" ").includes(path) ? "page" : null;
  }
}
new MutationObserver(markOpenPage).observe(document.body, { childList: true, subtree: true });

// A lead's page that is left open is cleared once its link or sign-in has ended.
async function checkAccess() {
  const key = document.querySelector("[data-lead]")?.dataset.lead;
  const reply = key && (await fetch(`/lead/${key}`).catch(() => null));
  if (reply?.status === 401) location.reload();
}
setInterval(checkAccess, 15000);
addEventListener("focus", checkAccess);
