"""What runs inside a transaction: load, apply the rules, and save or report."""
