"""Tables, queries and migrations. A query takes a `Session`, and so runs in its caller's transaction."""
