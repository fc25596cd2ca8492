from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from service.store.tables import Table
from tools.shops.builtin.tables import ShopTable


async def test_the_migrations_build_exactly_the_tables_in_the_code(site):
    def differences(session):
        ours = {"include_name": lambda name, kind, _: not (kind == "table" and name.endswith("_version"))}
        context = MigrationContext.configure(session.connection(), opts=ours | {"compare_type": False})
        return compare_metadata(context, [Table.metadata, ShopTable.metadata])

    assert await site.waybill.database.read(differences) == []
