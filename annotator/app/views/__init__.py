"""The lead's pages. Streamlit runs any file in a folder called `pages` without the access check, hence this name."""
