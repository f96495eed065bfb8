"""Which answers a batch should aim at, and what it could establish."""
