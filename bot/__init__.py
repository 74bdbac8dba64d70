"""Math Club: two maths games for a class on Discord."""
