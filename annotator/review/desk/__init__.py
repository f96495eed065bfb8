"""The server's side of the desk: what a reviewer is sent, and how their work is saved."""
