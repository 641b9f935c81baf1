-- Version 1. Users keep these files, so a change needs a new version and a migration.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    balance INTEGER NOT NULL
) STRICT;

-- The other side of every point: with the people's balances, these sum to zero.
CREATE TABLE accounts (name TEXT PRIMARY KEY, balance INTEGER NOT NULL) STRICT;

-- `setup` is JSON with the rules and the seats. `save` is the module's, and shows every hand.
CREATE TABLE tables (id TEXT PRIMARY KEY, setup TEXT NOT NULL, save TEXT NOT NULL) STRICT;

CREATE TABLE rounds (
    number INTEGER PRIMARY KEY,
    round TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    time INTEGER NOT NULL,
    seats TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;

CREATE TABLE players (
    person INTEGER NOT NULL REFERENCES people,
    round INTEGER NOT NULL REFERENCES rounds,
    chair INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (person, round)
) STRICT, WITHOUT ROWID;
