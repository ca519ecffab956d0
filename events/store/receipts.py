"""The SQL table `receipts`: requests that the web server has played, so that a repeated one is not played twice.

The table is made when it is first needed.
"""

from longbox.events.store.log import Log

_CREATE = (
    "CREATE TABLE IF NOT EXISTS receipts "
    "(sender TEXT, id TEXT, action INTEGER NOT NULL, PRIMARY KEY (sender, id)) WITHOUT ROWID"
)


def record(log: Log, sender: str, id: str, action: int) -> None:
    """Call it in the transaction that plays the action, so that the two are kept or lost together."""
    log.db.query(_CREATE)
    log.db.query("INSERT INTO receipts VALUES (?, ?, ?)", (sender, id, action))


def action_for(log: Log, sender: str, id: str) -> int | None:
    found = _exists(log) and log.db.query("SELECT action FROM receipts WHERE sender = ? AND id = ?", (sender, id))
    return found[0][0] if found else None


def count(log: Log, sender: str) -> int:
    return _exists(log) and log.db.query("SELECT count(*) FROM receipts WHERE sender = ?", (sender,))[0][0]


def _exists(log: Log) -> int:
    return len(log.db.query("SELECT 1 FROM sqlite_master WHERE name = 'receipts'"))
