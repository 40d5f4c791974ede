//! One way to use SQLite and PostgreSQL: pools, migrations and change notices.
