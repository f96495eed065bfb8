// On a phone the sidebar covers the page, and Streamlit closes it only for links of its own menu.
window.closeMenuOnPhones ??= (event) => {
  if (window.matchMedia("(max-width: 767px)").matches && event.target.closest?.(".st-key-menu a")) {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
};
document.addEventListener("click", window.closeMenuOnPhones);
