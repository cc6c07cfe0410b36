"""What Alembic runs. `migrating.py` hands it a connection, in a transaction that holds the lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
