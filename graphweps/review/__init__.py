"""A user's say in the result: decisions, and the questions worth asking."""
