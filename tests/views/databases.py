"""Runs exported SQL on a DataFrame. PostgreSQL joins in if J48PY_POSTGRESQL holds a connection string."""

import os
import sqlite3
from contextlib import closing

import duckdb
import pandas as pd

import j48py

DIALECTS = ["sqlite", "duckdb", *["postgresql"] * ("J48PY_POSTGRESQL" in os.environ)]


def in_sqlite(query, frame):
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("t", database, index=False)
        return database.execute(query).fetchall()


def in_duckdb(query, frame):
    with duckdb.connect(config={"threads": 2, "autoinstall_known_extensions": False}) as database:
        database.from_df(frame).create("t")
        return database.execute(query).fetchall()


def in_postgresql(query, frame):
    import psycopg

    def declared(name, cells):
        kinds = {"b": "BOOLEAN", "i": "BIGINT", "f": "FLOAT8", "M": "TIMESTAMP", "m": "INTERVAL"}
        if pd.api.types.infer_dtype(cells) == "date":
            return f'"{name}" DATE'
        cells = pd.Series(cells.dropna().tolist()) if cells.dtype in ("category", object) else cells
        zoned = isinstance(cells.dtype, pd.DatetimeTZDtype)
        kind = "REAL" if cells.dtype == "float32" else "TIMESTAMPTZ" if zoned else kinds.get(cells.dtype.kind, "TEXT")
        return '"' + str(name).replace('"', '""') + f'" {kind}'

    frame = frame.apply(lambda cells: cells.dt.as_unit("us") if cells.dtype.kind == "M" else cells)
    with psycopg.connect(os.environ["J48PY_POSTGRESQL"], options="-c TimeZone=Asia/Tokyo") as database:
        database.execute(f"CREATE TEMPORARY TABLE t ({', '.join(declared(*each) for each in frame.items())})")
        with database.cursor().copy("COPY t FROM STDIN") as copy:
            for row in frame.astype(object).itertuples(index=False):
                copy.write_row([None if pd.isna(cell) else cell for cell in row])
        return database.execute(query).fetchall()


def run_sql(model, frame, dialect="sqlite", *, probabilities=False):
    """An answer for each row. The rows are numbered, since a database may give them in any order."""
    run = {"sqlite": in_sqlite, "duckdb": in_duckdb, "postgresql": in_postgresql}[dialect]
    code = j48py.to_sql(model, dialect, probabilities=probabilities)
    rows = run(f"SELECT {code} FROM t ORDER BY line", frame.assign(line=range(len(frame))))
    return [list(row) if probabilities else row[0] for row in rows]
