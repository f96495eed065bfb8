"""What more ratings would cost, and what they would buy."""
