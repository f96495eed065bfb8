"""The Streamlit app: the reviewers' desk and the lead's pages."""
