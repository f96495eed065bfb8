format_version: 1
name: simulated
notice: Simulated data. No person rated these answers.
