"""The gate's verdict for a terminal, a pull request, a test report and a script."""
