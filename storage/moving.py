"""Moving a whole store, and sealing its credentials anew."""

from sqlalchemy import func, insert, select, update
from sqlmodel import SQLModel

from stridewatch.domain.errors import InputError
from stridewatch.storage.database import Database
from stridewatch.storage.links import resealed_name
from stridewatch.storage.store import SECRET_STATES
from stridewatch.storage.tables import ATHLETE, MARK, MEMBER, STATE

BATCH = 1000


def copy_store(source: Database, target: Database) -> int:
    """Copies all of a store or none of it, and returns the number of athletes."""
    with source.reading() as old, target.writing() as new:
        if new.scalar(select(func.count()).select_from(ATHLETE)):
            raise InputError("The store to move into already has athletes. Use an empty one.")
        for table in SQLModel.metadata.sorted_tables:
            for batch in old.execute(select(table)).mappings().partitions(BATCH):
                rows = [dict(row) for row in batch]
                for row in rows:
                    if table is MEMBER or (table is STATE and row["name"] in SECRET_STATES):
                        row["body"] = target.sealer.sealed(source.sealer.opened(row["body"]))
                    if table is MARK:
                        row["name"] = resealed_name(row["name"], source.sealer, target.sealer)
                new.execute(insert(table), rows)
        return new.scalar(select(func.count()).select_from(ATHLETE)) or 0


def reseal(database: Database) -> int:
    """Seals every credential with the first key, after which the others can go. Returns their number."""
    done = 0
    with database.writing() as connection:
        for table, secrets in ((MEMBER, select(MEMBER)), (STATE, select(STATE).where(STATE.c.name.in_(SECRET_STATES)))):
            for row in connection.execute(secrets.with_for_update()).mappings().all():
                body = database.sealer.sealed(database.sealer.opened(row["body"]))
                is_this_row = [key == row[key.name] for key in table.primary_key]
                connection.execute(update(table).where(*is_this_row).values(body=body))
                done += 1
        for name in connection.scalars(select(MARK.c.name)).all():
            if (anew := resealed_name(name, database.sealer, database.sealer)) != name:
                connection.execute(update(MARK).where(MARK.c.name == name).values(name=anew))
                done += 1
    return done
