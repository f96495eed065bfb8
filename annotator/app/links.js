// Plain links open their page as the browser's Back button does, without loading the app anew.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[data-page]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
  // On a phone the sidebar covers the page.
  if (matchMedia("(max-width: 767px)").matches && link.closest(".jp-menu")) {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
});
