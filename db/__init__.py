"""All SQL. Each module covers one table, and its functions run inside a transaction."""
