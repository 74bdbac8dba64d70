"""Everything that changes the database: load, apply the rules, save. Each public function is one transaction."""
