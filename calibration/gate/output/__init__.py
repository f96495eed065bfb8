"""The gate's verdict for a terminal, a pull request and a test report."""
