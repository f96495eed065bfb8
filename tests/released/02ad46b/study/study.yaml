format_version: 1
name: simulated
