"""The rules, as pure functions of frozen values: no Discord, no database, no clock."""
