"""Alembic's entry point. ``schema.migrate`` hands it an open transaction."""

from alembic import context

from scorekeeper.store.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE.name,
    render_as_batch=True,
)
context.run_migrations()
